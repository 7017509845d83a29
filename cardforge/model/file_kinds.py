"""The kinds of file that a deck may read, by the ending of their names."""

PICTURES = (
    ".png",
    ".jpg",
    ".jpeg",
    ".jpe",
    ".jfif",
    ".webp",
    ".avif",
    ".gif",
    ".tif",
    ".tiff",
    ".bmp",
    ".svg",
)
FONTS = (".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2")
PAGES = (".md", ".html", ".htm", ".css", ".j2", ".jinja", ".jinja2")
DATA = (".yaml", ".yml", ".json", ".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".ods", ".rules")
ALL = (*PICTURES, *FONTS, *PAGES, *DATA)
#: Spreadsheet programs export under this name, but so much else has it that it must lie with the deck.
TEXT = ".txt"
