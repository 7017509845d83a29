"""A deck in the forms that card printers and virtual tables take."""
