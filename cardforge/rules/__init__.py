"""Rules files: from a designer's sentences to a game that runs as machine code."""
