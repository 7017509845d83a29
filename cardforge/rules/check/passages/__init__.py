"""Readings that depend on more than one clause, or on the line before."""
