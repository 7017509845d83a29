"""Reads the text of abilities."""
