"""Ubiquity: collect pairs and trios, and bet on them until one player holds every Material."""

from pathlib import Path

from cardforge.games.built_in import BuiltIn, creating, later
from cardforge.games.ubiquity import book, checks, odds
from cardforge.games.ubiquity.options import UbiquityOptions
from cardforge.system.bundled import TEMPLATES

SPEC = BuiltIn(
    name="ubiquity",
    title="Ubiquity",
    summary="Collect pairs and trios, and bet on them until you hold every Material card.",
    players=checks.PLAYERS,
    create=creating("ubiquity", own_bot=True),
    options=UbiquityOptions,
    sentences=book.EXAMPLES,
    check=checks.check,
    sitting_out=checks.sitting_out,
    seats=checks.seats,
    words=later("games.ubiquity.words:UbiquityWords"),
    round_name="hand",
    score_name="Material",
    dealt_means="are dealt it in the first hand",
    first_name="first dealer",
    long_game=150,
    length_help="a larger ante or a smaller stake shortens the game",
    review=checks.review,
    odds=odds.odds,
    template=TEMPLATES / "games" / "ubiquity.html",
    rulebook=later("games.ubiquity.example:rulebook"),
    house_rules=book.house_rules,
    terms=book.terms,
    tables={"ladder": book.ladder()},
    needs=("a six-sided die (D6)",),
    starter=Path(__file__).with_name("starter.yaml"),
    fixed_options=("max_hands",),
)
