"""Fighting from the saddle."""
