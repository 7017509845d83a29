"""Faces, sheets, rulebooks, exports and reports."""
