"""Checks on a Deck."""
