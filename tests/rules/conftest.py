import textwrap
from pathlib import Path

import pytest
import yaml

from cardforge import load_deck
from cardforge.playtest.match import Match, ReadyMatch
from cardforge.rules.play import teaching

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
SUITS = ("Clubs", "Diamonds", "Hearts", "Spades")


@pytest.fixture
def example():
    return lambda name: load_deck(EXAMPLES / name)


@pytest.fixture
def short_lessons(monkeypatch):
    monkeypatch.setattr(teaching, "WORK", teaching.WORK // 60)


@pytest.fixture
def own_game(tmp_path):
    """Write a deck with these rules, and give its folder. With no cards, it has the usual 52."""

    def write(rules, cards=None, folder="mine", **options):
        usual = [
            {"name": f"{rank} of {suit}", "rank": rank, "suit": suit}
            for suit in SUITS
            for rank in range(1, 14)
        ]
        cards = [{"type": "playing", **card} for card in cards or usual]
        kinds = {
            key: "int" if isinstance(value, int) else "text" for card in cards for key, value in card.items()
        }
        fields = {
            key: kind
            for key, kind in kinds.items()
            if key not in ("name", "type", "copies", "abilities", "text")
        }
        types = sorted({card["type"] for card in cards})
        deck = {"name": "Mine", "types": types, "fields": fields, "games": {"mine": options}, "cards": cards}
        (tmp_path / folder).mkdir(exist_ok=True)
        (tmp_path / folder / "deck.yaml").write_text(yaml.safe_dump(deck, sort_keys=False), "utf-8")
        (tmp_path / folder / "mine.rules").write_text(textwrap.dedent(rules).lstrip("\n"), "utf-8")
        return tmp_path / folder

    return write


@pytest.fixture
def logs():
    """The events of some games between random players."""

    def play(folder, players=2, games=1):
        deck = load_deck(EXAMPLES / folder)
        match = Match(next(iter(deck.games)), (deck,), {}, ("random",) * players, 1)
        assert not match.spec.check(deck, match.options)
        return [outcome.events for outcome in ReadyMatch(match).play(range(games), logged=True)]

    return play
