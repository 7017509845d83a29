"""Rules that are wrong, that never end, or that have been changed at random."""

import re
import shutil
from random import Random

import pytest

from cardforge import CardforgeError, lint_deck, playtest_deck

HEAD = """Game: Mine, for 2 players.
Table:
  The stock is a pile, seen by nobody.
  Each player has a hand, seen by its owner.
  The pot is a number, starting at 1.
Play:
  Gather every card into the stock, then shuffle the stock.
"""


def errors(folder):
    return [(each.code, each.line) for each in lint_deck(folder) if each.severity == "error"]


def test_every_error_is_given_at_its_line_in_one_run(own_game):
    folder = own_game(
        HEAD + "  Frobnicate the stock.\n  Deal 2 cards from the stock to the hands.\n  The player wins.\n"
    )
    assert errors(folder) == [("unread-rule", 8), ("two-readings", 10)]
    assert all(each.file.endswith("mine.rules") and each.help for each in lint_deck(folder))


@pytest.mark.parametrize(
    "more",
    [
        "  Shuffle the stock.\n" * 2000,
        "  Add 1" + " plus 1" * 70 + " to the pot.\n",
        "".join(" " * depth + "Repeat 1 times:\n" for depth in range(2, 60))
        + " " * 60
        + "Shuffle the stock.\n",
        "  Step a.\n"
        + "".join(f"To step {'a' * n}:\n  Step {'a' * (n + 1)}.\n" for n in range(1, 60))
        + f"To step {'a' * 60}:\n  Do nothing.\n",
    ],
    ids=["lines", "sentence", "blocks", "calls"],
)
def test_a_file_past_a_limit_is_refused(own_game, more):
    assert [code for code, _ in errors(own_game(HEAD + more))] == ["limit"]


@pytest.mark.parametrize(
    ("more", "code", "line"),
    [
        ("  While the pot is 1:\n    Shuffle the stock.\n", "endless-loop", 8),
        (
            '  Take turns:\n    Choose one:\n      "Wait": Do nothing.\n      "Rest": Do nothing.\n',
            "endless-loop",
            8,
        ),
        ("  Repeat 40 times:\n    Set the pot to the pot times 2.\n", "overflow", 9),
        ("  Stir.\nTo stir:\n  Add 1 to the pot.\n  Stir.\n", "endless-loop", 9),
    ],
)
def test_a_rule_that_stops_games_is_named_with_a_seed(own_game, more, code, line):
    played = playtest_deck(own_game(HEAD + more), players=2, bots=["random"], games=3, seed=7, jobs=1)
    (finding,) = (each for each in played["findings"] if each["code"] == code)
    assert (played["unfinished"], finding["line"]) == (3, line)
    assert "game 1 of seed 7" in finding["message"]


def test_cards_must_have_the_fields_that_the_rules_give_them(own_game):
    rules = HEAD + "Cards:\n  A card has a rank, a number.\n  A card has a suit, one of Cups or Coins.\n"
    folder = own_game(
        rules,
        [
            {"name": "A", "suit": "Cups"},
            {"name": "B", "rank": 1, "suit": "Coin"},
            {"name": "C", "rank": 2, "suit": "Caps"},
        ],
    )
    assert [(each.code, each.card) for each in lint_deck(folder)] == [
        ("missing-field", "A"),
        ("bad-value", "C"),
    ]


def test_an_ability_that_cannot_be_read_is_a_warning_and_is_counted(own_game):
    cards = [{"name": "A", "abilities": ["Sing a song."]}, {"name": "B", "text": "Pretty."}]
    played = playtest_deck(
        own_game(HEAD + "  Each player wins.\n", cards), players=2, bots=["random"], games=2, jobs=1
    )
    assert played["findings"][0]["code"] == "unknown-ability"
    assert played["coverage"]["summary"].startswith(
        "0 of 1 ability was played; 1 card has text that was not."
    )
    assert [played["coverage"][key] for key in ("abilities", "played", "cards_with_text")] == [1, 0, 1]


def test_rules_linked_from_outside_the_project_are_not_read(own_game, tmp_path):
    folder = own_game(HEAD)
    (folder / "mine.rules").rename(tmp_path / "secret.rules")
    (folder / "mine.rules").symlink_to(tmp_path / "secret.rules")
    assert "outside-project" in [code for code, _ in errors(folder)]


def mutated(text, rng):
    lines, words = text.splitlines(), re.findall(r"[\w']+", text)
    for _ in range(rng.choice((1, 1, 2, 3))):
        at, other = rng.randrange(len(lines)), rng.randrange(len(lines))
        found = rng.choice([*re.finditer(r"[\w']+", lines[at])] or [re.match("", lines[at])])
        word = rng.choice(
            (rng.choice(words), rng.choice(words), "", "0", "999999999", "-1", "every", "it", '"', "é")
        )
        lines[at] = rng.choice(
            (
                "",
                lines[other],
                re.match(" *", lines[at])[0] + lines[other].strip(),
                f"{lines[at]}\n{lines[at]}",
                "  " + lines[at],
                lines[at][2:],
                re.sub(r"[0-9]+", rng.choice(("0", "1", "999999999")), lines[at]),
                *[lines[at][: found.start()] + word + lines[at][found.end() :]] * 4,
            )
        )
    return "\n".join(lines)


@pytest.mark.parametrize(
    "name", ["kuhn", "hearts", "crazy-eights", "forge", "night-market", "freehold", "showdown"]
)
def test_a_changed_file_is_played_or_refused_with_a_line(checkout, tmp_path, name):
    folder, rng = shutil.copytree(checkout / "examples" / name, tmp_path / name), Random(name)
    text = (folder / f"{name}.rules").read_text()
    for _ in range(15):
        (folder / f"{name}.rules").write_text(changed := mutated(text, rng), "utf-8")
        try:
            played = playtest_deck(
                folder, players=4 if name == "hearts" else 2, bots=["random"], games=2, jobs=1
            )
        except CardforgeError as refused:
            assert all(each.code != "game-failed" and each.help for each in refused.findings), changed
        else:
            assert played["games"] == 2
