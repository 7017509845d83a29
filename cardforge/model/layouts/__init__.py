"""Layouts made of boxes: their keys, the values that fill them, and where each box lands on a card."""
