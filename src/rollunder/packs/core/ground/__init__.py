"""Fighting on a map: its hexes, what can be seen, and its doors."""
