"""Everything that cardforge draws itself, written straight as PDF operators.

An SVG of the same picture costs WeasyPrint some hundred times as much to paint.
"""
