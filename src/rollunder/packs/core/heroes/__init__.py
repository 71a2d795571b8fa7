"""The gifts and flaws of people, and how each tells in a fight."""
