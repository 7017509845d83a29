"""What cardforge accepts: the largest inputs, and the kinds of file."""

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
#: In a layout; and the icons that one box repeats.
BOXES, REPEATS = 200, 100
ICONS = 50_000
RULES_LINES = 2_000
SENTENCE_CHARACTERS = 400
#: In a game that a rules file describes.
CARDS_IN_PLAY, DESIGNS_IN_PLAY, PLAYERS, PILES = 2_000, 1_000, 12, 250
#: Decks in a tournament. Each plays every other, so the games grow with the square of this.
ENTRANTS = 32
#: Tables with headers of their own, one under another in a sheet.
TABLES = 200

# The kinds of file that a deck may read, by the ending of their names.
PICTURE_FILES = (
    ".png", ".jpg", ".jpeg", ".jpe", ".jfif", ".webp", ".avif", ".gif", ".tif", ".tiff", ".bmp", ".svg",
)  # fmt: skip
FONT_FILES = (".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2")
PAGE_FILES = (".md", ".html", ".htm", ".css", ".j2", ".jinja", ".jinja2")
DATA_FILES = (".yaml", ".yml", ".json", ".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".ods", ".rules")
READABLE_FILES = (*PICTURE_FILES, *FONT_FILES, *PAGE_FILES, *DATA_FILES)
#: Spreadsheet programs export under this name, but so much else has it that it must lie with the deck.
TEXT_FILE = ".txt"
