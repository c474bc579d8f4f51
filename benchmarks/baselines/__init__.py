"""Scripts that compute the same figures without this project."""
