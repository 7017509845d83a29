"""All that a game's author imports."""

from cardforge.engine.abilities import Sentence, effects
from cardforge.engine.bot import Bot, Seat
from cardforge.engine.chance import roll_off, shuffle
from cardforge.engine.game import OVER, Game, IllegalAction, State
from cardforge.engine.options import Options
from cardforge.engine.record import Record
from cardforge.engine.spec import GameSpec, Words
from cardforge.model.cards import Card
from cardforge.model.deck import Deck
from cardforge.model.dice import Dice
from cardforge.model.findings import Finding

__all__ = [
    "OVER",
    "Bot",
    "Card",
    "Deck",
    "Dice",
    "Finding",
    "Game",
    "GameSpec",
    "IllegalAction",
    "Options",
    "Record",
    "Seat",
    "Sentence",
    "State",
    "Words",
    "effects",
    "roll_off",
    "shuffle",
]
