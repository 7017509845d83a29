"""Rewrites the idioms of printed cards as plain abilities."""
