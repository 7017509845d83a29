"""The credit that a deck's icons ask for, as small print in the margin of each sheet."""

from cardforge.model.cards import Card
from cardforge.model.deck import Deck
from cardforge.model.look import Box, Layout
from cardforge.model.sizes import INCH, Size
from cardforge.render.cards.compose import Composer
from cardforge.render.cards.faces import Face, lay_out_faces
from cardforge.render.sheets.grid import MARGIN


def credit_line(credit: str, paper: Size) -> Face:
    """It is drawn as a card is, to share the fonts and the cache. Its words hang from its top edge."""
    box = Box(text="{{ name }}", size="5pt", min_size="3pt", line_height="1", align="center", color="#444")
    deck = Deck(
        name="Credit",
        card_size=f"{min(min(paper) - 2 * MARGIN, 12 * INCH):.0f}x30pt",
        layouts={"credit": Layout(boxes=(box,))},
        cards=(Card(name=credit, layout="credit"),),
    )
    composer = Composer(deck)
    return lay_out_faces(composer, composer.faces(deck.cards)).fronts[0]
