"""Types and checks rows, and settles their copies."""
