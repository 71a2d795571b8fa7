"""The standing orders that a side can give its bots."""
