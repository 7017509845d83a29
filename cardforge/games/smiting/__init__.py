"""Smiting: two decks face each other on a grid. The combat rules are provisional, and this project's own."""

from pathlib import Path

from cardforge.games.built_in import BuiltIn, creating, later
from cardforge.games.smiting import book, checks, review
from cardforge.games.smiting.options import SmitingOptions
from cardforge.system.bundled import TEMPLATES

SPEC = BuiltIn(
    name="smiting",
    title="Smiting",
    summary="Lay your deck out in rows against another, and clear their grid before they clear yours.",
    players=range(2, 3),
    create=creating("smiting", own_bot=True),
    own_decks=True,
    options=SmitingOptions,
    sentences=book.EXAMPLES,
    check=checks.check,
    sitting_out=checks.sitting_out,
    words=later("games.smiting.words:SmitingWords"),
    round_name="turn",
    score_name="cards on the grid",
    dealt_means="start with it in the front row",
    long_game=150,
    length_help="raise the Attacks, lower the Health, or lay out fewer rows",
    seat_help="opening_attacks sets how much the first turn is worth",
    review=review.review,
    template=TEMPLATES / "games" / "smiting.html",
    rulebook=later("games.smiting.example:rulebook"),
    house_rules=book.house_rules,
    terms=book.terms,
    needs=("a second deck", "the dice that the cards show", "a D20", "counters for each card’s Health"),
    notice=(
        "Smiting’s combat rules are provisional. The grid and the swap are PRL Serials’; attacks, blocking, "
        "the length of EX and winning are cardforge’s own, and may differ from the publisher’s."
    ),
    starter=Path(__file__).with_name("starter.yaml"),
    tunable=("health", "attack"),
    fixed_options=("stall_turns",),
)
