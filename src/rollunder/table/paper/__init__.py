"""Pages to print, for a table with no screens."""
