"""Asks the user's own endpoint about unconfirmed actions. The only code that uses the network."""
