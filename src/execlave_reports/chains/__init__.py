"""Audit chains: recipes, the exact serialisers, the walk along the links, and checkpoints."""
