"""HTML, PDF and charts. Nothing here computes a figure."""
