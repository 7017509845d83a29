"""Ubiquity: collect pairs and trios, and bet on them until one player holds every Material."""

from pathlib import Path

from cardforge.engine.spec import GameSpec
from cardforge.games.ubiquity import book, checks, odds
from cardforge.games.ubiquity.bot import UbiquityBot
from cardforge.games.ubiquity.game import Ubiquity
from cardforge.games.ubiquity.options import UbiquityOptions
from cardforge.games.ubiquity.words import UbiquityWords
from cardforge.system.bundled import TEMPLATES

SPEC = GameSpec(
    name="ubiquity",
    title="Ubiquity",
    summary="Collect pairs and trios, and bet on them until you hold every Material card.",
    players=checks.PLAYERS,
    create=Ubiquity,
    options=UbiquityOptions,
    check=checks.check,
    seats=checks.seats,
    bot=UbiquityBot,
    words=UbiquityWords,
    round_name="hand",
    score_name="Material",
    dealt_means="are dealt it in the first hand",
    first_name="first dealer",
    long_game=150,
    length_help="a larger ante or a smaller stake shortens the game",
    review=checks.review,
    odds=odds.odds,
    template=TEMPLATES / "games" / "ubiquity.html",
    rulebook=book.rulebook,
    house_rules=book.house_rules,
    terms=book.terms,
    tables={"ladder": book.ladder()},
    needs=("a six-sided die (D6)",),
    starter=Path(__file__).with_name("starter.yaml"),
    fixed_options=("max_hands",),
)
