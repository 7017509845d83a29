"""Plant: a race to tend a rising and a falling pile at once."""

from pathlib import Path

from cardforge.games.built_in import BuiltIn, creating, later
from cardforge.games.plant import book, checks, odds
from cardforge.games.plant.options import PlantOptions
from cardforge.system.bundled import TEMPLATES

SPEC = BuiltIn(
    name="plant",
    title="Plant",
    summary="Grow one pile upward and another downward, and leave your opponents nowhere to plant.",
    players=odds.PLAYERS,
    create=creating("plant"),
    options=PlantOptions,
    sentences=book.EXAMPLES,
    check=checks.check,
    seats=odds.can_ever_open,
    words=later("games.plant.words:PlantWords"),
    dealt_means="are dealt it in the first round",
    first_name="first dealer",
    long_game=30,
    length_help="spread the Growth Scores so that more cards can be placed, or lower the target",
    seat_help="a higher target gives every seat more turns as dealer; deal: even evens the hands",
    review=checks.review,
    odds=odds.odds,
    template=TEMPLATES / "games" / "plant.html",
    rulebook=later("games.plant.example:rulebook"),
    house_rules=book.house_rules,
    terms=book.terms,
    needs=("a twenty-sided die (D20)", "paper for the score"),
    starter=Path(__file__).with_name("starter.yaml"),
    tunable=("growth",),
    fixed_options=("max_rounds",),
)
