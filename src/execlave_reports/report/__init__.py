"""Assembles the report's body and writes its folder."""
