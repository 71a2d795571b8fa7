"""An encounter before it is played: its map, its odds, and its runs. These run in a worker."""
