"""Setting up an officer's folder, and closing a month in it."""
