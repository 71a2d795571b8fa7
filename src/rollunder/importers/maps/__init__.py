"""Maps in: a typed grid or a map maker's file, and where the fighters stand on it."""
