"""A deck's own icons: which there are, and each one made ready to draw in the colour of its text."""
