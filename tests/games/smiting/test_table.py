"""What a person sees of the grids in `play`."""

import re
import shutil
from random import Random

import pytest
from rich.cells import cell_len

from cardforge import load_deck
from cardforge.engine.game import OVER
from cardforge.engine.grids import Cell, Grid, grid_lines
from cardforge.model.wording import listing
from tests.games.smiting.test_rules import ARMOUR, facing
from tests.games.table import Table


@pytest.fixture(autouse=True)
def eighty_columns(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")


def cells(lines):
    """By side (0 is above), column and row, the words in each cell."""
    found = {}
    for band in "\n".join(lines).split("\n\n"):
        rule = re.search(r"(?m)^─.*", band)
        for side, half in enumerate(band.split(rule[0]) if rule else ()):
            for label, *parts, _ in (line.split("│") for line in half.splitlines() if "│" in line):
                row = int(label) if label.strip() else row  # noqa: F821
                for column, part in zip(re.findall(r"\d+", rule[0]), parts, strict=True):
                    key = side, int(column), row
                    found[key] = f"{found.get(key, '')} {part.strip()}".strip()
    return {key: words for key, words in found.items() if words}


def test_both_whole_grids_face_each_other_with_the_attacker_and_its_target():
    table = facing(["Wall Wall Spear Hide", "Wall"], ["Wall Moss Wall", ""])
    lines = table.words.view(table.view)
    assert cells(lines) == {
        (0, 1, 3): "Wall 50/50",
        (0, 1, 2): "Moss* 50/50",
        (0, 1, 1): "Wall 50/50 >TARGET<",
        (1, 1, 1): "Wall 50/50",
        (1, 2, 1): "Wall 50/50",
        (1, 1, 2): "Wall 50/50",
        (1, 1, 3): "Spear 50/50 1D4+2 >ATTACKER<",
        (1, 1, 4): "Hide* 50/50 Armour 1",
    }
    assert [line[0] for line in lines if re.match(r"\d│|─", line)] == list("321─1234")


def test_a_blocker_sees_the_exhausted_attacker_and_the_targets_ability():
    table = facing(["Spear"], ["Hide Wall"])
    table.choose("Attack")
    lines = table.words.view(table.view)
    assert cells(lines)[0, 1, 1] == "Spear 50/50 1D4+2 EX 2 >ATTACKER<"
    assert cells(lines)[1, 1, 1] == "Hide* 50/50 Armour 1 >TARGET<"
    assert f"Hide: {ARMOUR}" in lines


def test_all_that_bears_on_a_blow_is_shown():
    table = facing(["Totem", "Spear", "Totem"], ["Shell", "Hide Wall", ""])
    words, spear = table.words, "Spear (50/50, 1D4+2 +20"
    assert cells(words.view(table.view))[1, 2, 1] == "Spear 50/50 1D4+2 +20 >ATTACKER<"
    assert words.brief(table.view)[1:] == [
        "Totem: Cards beside this card deal 10 extra damage.",
        f"Hide: {ARMOUR}",
        "Shell (50/50, takes 100 less) or Wall (50/50) may block for Hide.",
        f"In column 2, your {spear}) may attack.",
    ]
    table.choose("Attack Hide (50/50, takes 1 less) in column 2")
    assert words.brief(table.view)[-1] == f"{spear}, EX) attacks your Hide (50/50, takes 1 less) in column 2."
    assert "Block with Shell (50/50, takes 100 less) in column 1" in table.choices()


def test_the_blockers_that_an_attacker_is_told_of_are_those_that_the_rules_allow():
    table, rng, attacks = Table("smiting", [load_deck("age"), load_deck("jo")], 2), Random(1), 0
    while table.state.to_act != OVER and attacks < 30:
        before = table.words.brief(table.view)
        table.state.apply(rng.choice(table.state.legal_actions()))
        if "may block" in table.state.asked and "may attack" in before[-1]:
            told = listing(
                (re.match(r"Block with (.*) \(\d", each)[1] for each in [*table.choices()][1:]), "or"
            )
            assert any(re.sub(r" \(\d.*?\)", "", line).startswith(f"{told} may block") for line in before)
            attacks += 1
    assert attacks == 30


def played(cardforge, typed, *more):
    words = "play", "age", "--game", "smiting", "--against", "jo", "--seed", 117595
    return cardforge(*words, *more, input=typed).stdout


def test_the_grids_are_drawn_once_a_turn_and_when_asked(cardforge):
    said = played(cardforge, "1\n" * 14)
    turns = re.split(r"Turn \d+:", said)[1:]
    assert [turn.count("─ 1 ─") for turn in turns] == [1] * len(turns)
    assert all(turn.count("your choice") > 2 for turn in turns[:2])
    assert played(cardforge, "1\n" * 14 + "table\n").count("─ 1 ─") == said.count("─ 1 ─") + 1
    assert re.search(r"\d+ for Player 1 and \d+ for Heuristic bot 2\.", said) and ")’s" not in said


def test_whoever_is_passed_the_keyboard_sees_the_grids(cardforge):
    screens = played(cardforge, "\n2\n" * 9, "--humans", 2).split("Pass the keyboard")[1:-1]
    assert len(screens) > 3 and all("─ 1 ─" in screen for screen in screens)


def test_only_this_games_text_and_the_grids_cards_are_listed(cardforge):
    said = played(cardforge, "abilities\nforest elephant\n", "--rule", "rows=1").partition("your choice")[2]
    assert "Health 2D12, Attack 1D12. This card takes 1 less damage from each attack." in said
    listed = said.partition("your choice")[0]
    assert "When EX (exhausted)" in listed and listed.count("Veve 1") + listed.count("Veve 2") < 8
    assert not re.search("plant|Growth|Graft", said)


NAMES = [
    *(f"Xevioso Veve {number}" for number in (1, 2, 12)),
    *(f"Guardian of the {where}" for where in ("North", "South", "North Gate", "South Gate")),
    *(f"星降る夜の物語の{last}" for last in "剣盾"),
    "Café\nNoir",
]


@pytest.mark.parametrize(("columns", "rows"), [(1, 12), (7, 7), (8, 2), (30, 30)])
def test_any_grid_fits_the_terminal_in_line_and_no_two_names_look_alike(columns, rows):
    def name(column, row):
        return NAMES[(column * rows + row) % len(NAMES)]

    grid = Grid("Grid", [[Cell(name(at, row)) for row in range(rows)] for at in range(columns)])
    lines = grid_lines(grid, grid)
    for band in "\n".join(lines).split("\n\n"):
        (width,) = {cell_len(line) for line in band.splitlines() if line.endswith(("│", "┤"))}
        assert width <= 80
    shown = cells(lines)
    assert len(shown) == 2 * columns * rows
    pairs = {(name(column - 1, row - 1), words) for (_, column, row), words in shown.items()}
    assert len(pairs) == len(dict(pairs)) == len(set(dict(pairs).values())) == len(NAMES)
    assert all(f"{words} is {name}." in lines for name, words in pairs if "#" in words)


def test_a_card_is_read_by_the_name_that_the_grid_shows(cardforge):
    typed = "Xevioso…3*\nold ir...\nabilities\n"
    said = cardforge("play", "age", "--game", "smiting", "--against", "jo", "--seed", 1, input=typed).stdout
    assert "Xevioso Veve 3: Veve" in said and "Xevioso Veve 2: Veve" not in said
    assert "Old Iroko: Exemplar" in said and "Iron Bell: Cards beside this card deal 3" in said


def test_with_a_rule_changed_it_shows_every_card_too(cardforge, checkout, tmp_path):
    shutil.copytree(checkout / "cards", tmp_path / "cards")
    rules = (checkout / "cardforge" / "games" / "smiting" / "smiting.rules").read_text("utf-8")
    (tmp_path / "cards/age/smiting.rules").write_text(
        rules.replace("recovery is 2", "recovery is 3"), "utf-8"
    )
    said = cardforge(
        "play", "cards/age", "--game", "smiting", "--bots", "random", "--seed", 1, input=""
    ).stdout
    setting_up = said[: said.index("’s turn.")]
    assert setting_up.count("49 cards are laid out") == 2 and setting_up.count("\n") < 20
    shown = cells(said[said.index("Under each name: Health/full Health") :].splitlines())
    assert len(shown) == 98 - len(re.findall("grid to outside the game", said))
    assert all(re.search(r" \d+/\d+\S* \dD\d+", words) for words in shown.values())
    name, column, row = re.search(r"\d\. (?:.*: )?(.+?) in column (\d), row (\d)", said).groups()
    assert any(shown[side, int(column), int(row)].startswith(name[:5]) for side in (0, 1))
