"""Finds, hashes and unpacks files."""
