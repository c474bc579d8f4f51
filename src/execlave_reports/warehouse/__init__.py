"""The warehouse file."""
