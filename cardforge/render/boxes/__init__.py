"""Compiles a layout's boxes, as they fall on one card, to HTML."""
