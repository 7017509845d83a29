"""The largest inputs that cardforge accepts."""

FILE_BYTES = 20 * 1024 * 1024
UNPACKED_BYTES = 100 * 1024 * 1024
DESIGNS = 10_000
COPIES = 1_000
CARDS = 50_000
FIELD_CHARACTERS = 10_000
DICE = 100
NESTING = 50
YAML_NODES = 1_000_000
IMAGE_PIXELS = 100_000_000
#: Shapes in an SVG, with all that it repeats by reference counted out.
SVG_SHAPES = 200_000
#: Processor seconds and memory for one step of drawing: a template's filling, or a face's layout.
DRAWING_SECONDS = 8
DRAWING_BYTES = 500 * 1024 * 1024
#: What a face's template, a stylesheet or a chapter may come to, with any pictures written into it.
FILLED_CHARACTERS = 5_000_000
RULES_LINES = 2_000
SENTENCE_CHARACTERS = 400
#: In a game that a rules file describes.
CARDS_IN_PLAY, DESIGNS_IN_PLAY, PLAYERS, PILES = 2_000, 1_000, 12, 250
