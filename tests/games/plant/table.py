"""A position of Plant. One deck serves every test, since each is compiled."""

from tests.decks import card, deck_of
from tests.games.table import Table

ASCEND, DESCEND, DISCARDS = "Ascend pile", "Descend pile", "Discard pile"
SCORING = [
    "scores 2 extra points.",
    "scores 3 fewer points.",
    "scores 2 extra points in your Ascend pile.",
    "scores 4 extra points in your Descend pile.",
    "scores 2 extra points on top of a pile.",
    "scores 2 extra points for each other Tree in its pile.",
    "costs nothing in your Discard pile.",
]
ENHANCES = {
    "Take": "On your turn, return the top card of one of your piles to your hand.",
    "Swap": "On your turn, swap your Ascend and Descend piles.",
    "Graft": "On your turn, your next card ignores the Growth Score beneath it.",
    "Uproot": "On your turn, put the top card of an opponent's pile into their Discard pile.",
    "Crown": "On your turn, become the plant.",
    "Back": "When an opponent places a card on your pile, return it to their hand.",
    "Away": "When an opponent places a card on your pile, put it into their Discard pile.",
    "No": "When an opponent plays an Enhance, cancel it.",
}
DECK = deck_of(
    *(card(str(n), copies=12 if n == 10 else 6, growth=n) for n in range(1, 21)),
    *(card(name, kind="Tree", growth=growth, copies=2) for name, growth in (("Oak", 3), ("Ash", 9))),
    card("Clay", type="material", growth=4),
    card("Stone", type="material"),
    *(card(name, text, type="enhance", copies=3) for name, text in ENHANCES.items()),
    *(
        card(f"{start} {at}", f"{start} card {text}", kind="Tree", growth=10)
        for at, text in enumerate(SCORING)
        for start in ("This", "If you are the plant, this")
    ),
)


def position(*hands, piles=None, opened=True, totals=(), titled=0, **rules):
    """Cards 1 to 20 have that Growth. Seat 0 is to play, and every pile stands at 10 unless it is given."""

    def ready(table):
        if table.state.to_act != 0:
            return False
        while opened and not table.told("turn"):
            table.state.apply(table.state.legal_actions()[0])
        return not opened or "As often" in table.state.asked

    table = Table("plant", [DECK], len(hands), ready, **rules)
    with table.changing():
        for seat, hand in enumerate(hands):
            table.lay("hand", seat, *hand)
            for side in (ASCEND, DESCEND) if opened else ():
                table.lay(side, seat, *(piles or {}).get((side, seat), [10]))
        for seat, total in enumerate(totals):
            table.set("score", total, seat)
        table.set("plant", (titled + 1) * opened)
    return table


def both_placed(*hands, **rules):
    """Seat 0 has placed a 9 and an 11, and may place a third card."""
    table = position([9, 11, *hands[0]], *hands[1:], **rules).choose("Place on your Descend")
    while "third card" not in table.state.asked:
        table.choose(next(each for each in table.choices() if each.startswith(("Place 9 ", "Place 11 "))))
    return table
