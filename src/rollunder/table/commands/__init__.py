"""What the GM types in the box: reading it as an edit, and completing it."""
