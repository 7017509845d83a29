"""Make this folder's pictures from real output: python docs/images/make.py"""

import io
import shutil
import tempfile
from pathlib import Path

import pypdfium2 as pdfium
from PIL import Image, ImageDraw, ImageFilter
from playwright.sync_api import sync_playwright

from cardforge.jobs.box import write_box
from cardforge.jobs.playtest import playtest
from cardforge.jobs.print import print_deck
from cardforge.jobs.rulebook import write_rulebook
from cardforge.jobs.steps.matches import Request
from cardforge.jobs.tournament import tournament
from cardforge.model.dice import Dice
from cardforge.render.cards.pictures import face_pictures
from cardforge.sources.options import ReadOptions
from cardforge.sources.read.reader import read_deck

HERE = Path(__file__).parent
EXAMPLES = HERE.parent.parent / "examples"
TABLE, GAP = "#e9e4d8", 28
SHOWN = {
    "age": ("Old Iroko", "Grove Leopard", "First Fruits", "Calabash", "Age Veve 1"),
    "jo": ("Time", "Hunch", "Empty Mask", "Cowrie", "Jo Veve 1"),
}


def laid_out(rows: list[list[Image.Image]], corner: int = 0) -> Image.Image:
    """Rows of pictures of one size, each with a shadow."""
    wide, tall = rows[0][0].size
    table = Image.new("RGB", (len(rows[0]) * (wide + GAP) + GAP, len(rows) * (tall + GAP) + GAP), TABLE)
    outline = Image.new("L", (wide * 4, tall * 4))
    ImageDraw.Draw(outline).rounded_rectangle((0, 0, wide * 4, tall * 4), corner * 4, fill=255)
    outline, shadows = outline.reduce(4), Image.new("L", table.size)
    places = [
        (picture, GAP + across * (wide + GAP), GAP + down * (tall + GAP))
        for down, row in enumerate(rows)
        for across, picture in enumerate(row)
    ]
    for _, x, y in places:
        shadows.paste(110, (x + 1, y + 5), outline)
    table.paste("#2a2418", mask=shadows.filter(ImageFilter.GaussianBlur(6)))
    for picture, x, y in places:
        table.paste(picture, (x, y), outline)
    return table


def pages(path: Path, numbers: list[int], dpi: int) -> list[Image.Image]:
    with pdfium.PdfDocument(path) as pdf:
        return [pdf[number - 1].render(scale=dpi * 3 / 72).to_pil().reduce(3) for number in numbers]


def reports(scratch: Path) -> None:
    playtest(read_deck("age"), Request(players=4), report=scratch / "report.html")
    photograph(scratch / "report.html", "report.png", "#summary", "#cards-1 .ranking")
    age, jo = read_deck("age"), read_deck("jo")
    giant = {"health": Dice.parse("5D12"), "attack": Dice.parse("3D12")}
    cards = tuple(card.model_copy(update=giant) if card.name == "Time" else card for card in jo.cards)
    decks = [age, jo, jo.model_copy(update={"name": "Jo’s Second Deck", "cards": cards})]
    tournament(decks, Request(), report=scratch / "tournament.html")
    photograph(scratch / "tournament.html", "tournament.png", "#run-1", "#run-1")


def photograph(report: Path, name: str, first: str, last: str) -> None:
    """From one part of it to another, as Chromium shows them."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1300, "height": 900})
        page.goto(report.as_uri())
        top, bottom = (page.locator(part).first.bounding_box() for part in (first, last))
        height = bottom["y"] + bottom["height"] - top["y"] + 12
        page.screenshot(
            path=HERE / name, full_page=True, clip={"x": 0, "y": top["y"], "width": 1300, "height": height}
        )


def sides(deck: str, names: list[str], dpi: int, layout: str | None = None) -> list[Image.Image]:
    """The faces of those cards. A name that ends in a star is for the card's back."""
    read = read_deck(EXAMPLES / deck, ReadOptions(layout=layout))
    drawn, order = face_pictures(read, dpi=dpi * 3), [card.name for card in read.designs]
    chosen = ((drawn.backs if "*" in name else drawn.faces)[order.index(name.strip("*"))] for name in names)
    return [Image.open(io.BytesIO(side.png())).convert("RGBA").reduce(3) for side in chosen]


def save_pieces(name: str, *rows: list[Image.Image]) -> None:
    """Pieces of any size and shape. A palette keeps the file small."""
    widths = [sum(piece.width + GAP for piece in row) + GAP for row in rows]
    heights = [max(piece.height for piece in row) + GAP for row in rows]
    table = Image.new("RGB", (max(widths), sum(heights) + GAP), "#c9ccd1")
    for down, row in enumerate(rows):
        x = GAP + (table.width - widths[down]) // 2
        for piece in row:
            table.paste(piece, (x, sum(heights[:down]) + (heights[down] + GAP - piece.height) // 2), piece)
            x += piece.width + GAP
    table.quantize(256, kmeans=2).save(HERE / name, optimize=True)


def layouts() -> None:
    starfall = ["Ember Scout", "Glacier Bastion", "The Watcher", "Solar Flare", "Solar Flare*"]
    save_pieces("starfall.png", sides("starfall", starfall, 100))
    save_pieces(
        "examples.png",
        sides("starfall", starfall[:3], 90) + sides("quick-wits", ["8", "8*"], 90),
        sides("windward", ["Junk", "Junk*", "Tea", "Pearls", "Free Port", "Palm Cay", "Penny", "Crown"], 90),
    )
    shown = {"plain": starfall[:2], "text": starfall[2:4], "full-art": starfall[1:2]}
    rows = (sides("starfall", names, 100, layout) for layout, names in shown.items())
    save_pieces("layouts.png", [side for row in rows for side in row])


def main() -> None:
    layouts()
    decks = {name: read_deck(name, ReadOptions()) for name in SHOWN}
    rows = []
    for name, deck in decks.items():
        drawn = face_pictures(deck, dpi=360)
        faces = {card.name: face for card, face in zip(deck.designs, drawn.faces, strict=True)}
        chosen = [*(faces[card] for card in SHOWN[name]), drawn.backs[0]]
        rows.append([Image.open(io.BytesIO(face.png())).reduce(3) for face in chosen])
    laid_out(rows, corner=14).save(HERE / "cards.png", optimize=True)

    with tempfile.TemporaryDirectory() as scratch:
        reports(Path(scratch))
        pdf = Path(scratch, "out.pdf")
        print_deck(decks["age"], pdf, backs="long-edge")
        sheets = pages(pdf, [5, 6], 66)
        print_deck(decks["jo"].model_copy(update={"theme": "low-ink"}), pdf)
        laid_out([sheets + pages(pdf, [4], 66)]).save(HERE / "sheet.png", optimize=True)
        write_rulebook(decks["age"], pdf)
        laid_out([pages(pdf, [1, 3, 4, 5], 56)]).save(HERE / "rulebook.png", optimize=True)
        write_box(decks["jo"].model_copy(update={"version": "0.7b"}), pdf)
        laid_out([pages(pdf, [1], 72)]).save(HERE / "box.png", optimize=True)


if __name__ == "__main__":
    main()
