"""What a person sees of the grids in `play`."""

import re
import shutil

import pytest
from rich.cells import cell_len

from cardforge.engine.grids import Cell, Grid, grid_lines
from cardforge.games.smiting import SPEC
from cardforge.games.smiting.moves import ATTACK
from tests.games.smiting.test_rules import ARMOUR, facing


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


def table(state):
    return SPEC.words(state.game, ["Ama", "Kofi"]).view(state.view(state.to_act))


def test_both_whole_grids_face_each_other_with_the_attacker_and_its_target():
    state = facing(["Wall Wall Spear Hide", "Wall"], ["Wall Moss Wall", ""])
    lines = table(state)
    assert cells(lines) == {
        (0, 1, 3): "Wall 50/50",
        (0, 1, 2): "Moss* 50/50",
        (0, 1, 1): "Wall 50/50 >TARGET<",
        (1, 1, 1): "Wall 50/50",
        (1, 2, 1): "Wall 50/50",
        (1, 1, 2): "Wall 50/50",
        (1, 1, 3): "Spear 50/50 1D4+2 >ATTACKER<",
        (1, 1, 4): "Hide* 50/50",
    }
    assert [line[0] for line in lines if re.match(r"\d│|─", line)] == list("321─1234")


def test_a_blocker_sees_the_exhausted_attacker_and_the_targets_ability():
    state = facing(["Spear"], ["Hide Wall"])
    state.apply(ATTACK)
    lines = table(state)
    assert cells(lines)[0, 1, 1] == "Spear 50/50 1D4+2 EX 2 >ATTACKER<"
    assert cells(lines)[1, 1, 1] == "Hide* 50/50 >TARGET<"
    assert f"Hide: {ARMOUR}" in lines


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


def test_played_from_its_rules_file_it_shows_every_card_too(cardforge, checkout, tmp_path):
    shutil.copytree(checkout / "cards", tmp_path / "cards")
    shutil.copy(checkout / "cardforge" / "games" / "smiting" / "smiting.rules", tmp_path / "cards" / "age")
    said = cardforge(
        "play", "cards/age", "--game", "smiting", "--bots", "random", "--seed", 1, input=""
    ).stdout
    shown = cells(said[said.index("Under each name: Health/full Health") :].splitlines())
    assert len(shown) == 98 - len(re.findall("grid to outside the game", said))
    assert all(re.search(r" \d+/\d+\S* \dD\d+", words) for words in shown.values())
    name, column, row = re.search(r"\d\. (?:.*: )?(.+?) in column (\d), row (\d)", said).groups()
    assert any(shown[side, int(column), int(row)].startswith(name[:5]) for side in (0, 1))
