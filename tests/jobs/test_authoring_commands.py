import csv
import json
import os
import subprocess
import sys
from pathlib import Path

import jsonschema
import openpyxl
import pytest
import yaml

from benchmarks.authoring import renderer_modules
from cardforge.games import registry
from cardforge.sources.read.reader import read_deck


def faults(deck, schema):
    jsonschema.Draft7Validator.check_schema(schema)
    return [error.message for error in jsonschema.Draft7Validator(schema).iter_errors(yaml.safe_load(deck))]


@pytest.mark.parametrize("game", ["none", *registry.games()])
def test_a_new_deck_lints_clean_fits_its_schema_plays_and_prints(cardforge, game):
    assert cardforge("new", "my-deck", "--game", game).exit_code == 0
    text = Path("my-deck/deck.yaml").read_text("utf-8")
    schema = Path("my-deck", text.splitlines()[0].partition("$schema=")[2])
    assert faults(text, json.loads(schema.read_text())) == []
    assert read_deck("my-deck").name == "My Deck"
    assert cardforge("lint", "my-deck", "--strict").exit_code == 0
    assert cardforge("print", "my-deck", "-o", "cards.pdf").exit_code == 0
    if game != "none":
        played = cardforge("playtest", "my-deck", "--game", game, "--players", 2, "--games", 4, "--json")
        assert json.loads(played.stdout)["unfinished"] == 0


def test_new_and_import_spare_a_deck_that_is_there(cardforge):
    cardforge("new", "mine")
    before = Path("mine/deck.yaml").read_bytes()
    for words in (("new", "mine"), ("import", "jo", "-o", "mine"), ("schema", "-o", "mine/deck.yaml")):
        result = cardforge(*words)
        assert (result.exit_code, "overwrites-source" in result.stderr) == (1, True)
    assert Path("mine/deck.yaml").read_bytes() == before


def test_a_deck_for_no_game_is_built_and_said_not_to_be_played(cardforge):
    Path("birds.csv").write_text("Title,Cost\nWren,2\n")
    result = cardforge("build", "birds.csv")
    assert (result.exit_code, "not played" in result.stdout.lower()) == (0, True)
    assert Path("output/birds/cards.pdf").is_file()
    assert cardforge("export", "birds.csv", "--for", "png", "-o", "faces").exit_code == 0
    assert list(Path("faces").rglob("*Wren*.png")) + list(Path("faces").rglob("*wren*.png"))


@pytest.mark.parametrize("name", ["age", "jo"])
def test_a_bundled_deck_fits_the_schema_and_imports_as_itself(cardforge, name):
    schema, deck = json.loads(cardforge("schema").stdout), read_deck(name)
    assert cardforge("import", name, "-o", "copy").exit_code == 0
    assert read_deck("copy") == deck
    for file in (deck.source.path, Path("copy/deck.yaml")):
        assert faults(file.read_text("utf-8"), schema) == []


@pytest.mark.parametrize(
    "slip",
    [
        "colours: [Red]",
        "games: {plant: {target: many}}",
        "cards: [{name: A, type: vve}]",
        "cards: [{name: A, type: veve, grwoth: 1}]",
        "cards: [{name: A, type: veve, health: 2x6}]",
    ],
)
def test_the_schema_catches_slips(cardforge, slip):
    assert faults(f"name: W\n{slip}", json.loads(cardforge("schema").stdout))


def test_import_writes_nothing_if_a_card_would_be_lost(cardforge):
    Path("c.csv").write_text("name,copies\nWren,many\nOwl,1\n")
    assert cardforge("import", "c.csv", "-o", "birds").exit_code == 1
    assert os.listdir() == ["c.csv"]


def test_show_lists_the_readable_cards_of_a_deck_with_errors(cardforge):
    Path("c.csv").write_text("name,copies\nWren,many\nOwl,2\n")
    result = cardforge("show", "c.csv", "--json")
    deck = json.loads(result.stdout)
    assert (result.exit_code, deck["total"], [card["name"] for card in deck["cards"]]) == (1, 2, ["Owl"])
    assert json.loads(cardforge("show", "nowhere.csv", "--json").stdout)["cards"] == []


def test_text_stays_text_in_a_written_spreadsheet(cardforge):
    Path("c.json").write_text('[{"name": "=1+1", "text": "+2 Health", "flavor": "@home", "kind": "007"}]')
    for name in ("out.xlsx", "out.csv"):
        assert cardforge("show", "c.json", "-o", name).exit_code == 0
    row = next(openpyxl.load_workbook("out.xlsx").active.iter_rows(min_row=2))
    assert [cell.value for cell in row if cell.data_type == "s"] == ["=1+1", "007", "+2 Health", "@home"]
    cells = list(csv.reader(Path("out.csv").read_text("utf-8-sig").splitlines()))[1]
    assert cells == ["'=1+1", "007", "1", "'+2 Health", "'@home"]


def test_show_does_not_write_over_its_source(cardforge):
    Path("c.csv").write_text("Title\nWren\n")
    Path("deck.yaml").write_text("name: W\ncards: [c.csv]\n")
    for deck in ("c.csv", "."):
        result = cardforge("show", deck, "-o", "c.csv", "--force")
        assert (result.exit_code, "deck's own files" in result.stderr) == (1, True)
    assert Path("c.csv").read_text() == "Title\nWren\n"


@pytest.mark.parametrize("name", ["mine.xlsx", "mine.ods", "mine.csv"])
def test_show_replaces_a_file_only_when_asked(cardforge, name):
    Path("c.csv").write_text("Title\nWren\n")
    Path(name).write_text("a year of work")
    result = cardforge("show", "c.csv", "-o", name)
    assert (result.exit_code, "--force" in result.stderr) == (1, True)
    assert Path(name).read_text() == "a year of work"
    assert cardforge("show", "c.csv", "-o", name, "--force").exit_code == 0
    assert read_deck(name).cards[0].name == "Wren"


@pytest.mark.parametrize("words", [("--help",), ("show", "jo"), ("lint", "jo")])
def test_the_renderer_is_not_loaded(words):
    assert renderer_modules(*words) == []


@pytest.mark.skipif(sys.platform == "win32", reason="it needs bash")
@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("li", "lint"),
        ("lint --str", "--strict"),
        ("new x --game pl", "plant"),
    ],
)
def test_bash_completes(tmp_path, line, offered):
    script = f"""eval "$(_CARDFORGE_COMPLETE=source_bash cardforge)"
        COMP_WORDS=(cardforge {line}); COMP_CWORD={len(line.split())}
        _cardforge_completion cardforge; echo "${{COMPREPLY[@]}}" """
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(
        ["bash", "-c", script], cwd=tmp_path, env=os.environ | path, capture_output=True, text=True
    )
    assert (done.stdout.split(), done.stderr) == ([offered], "")


def test_show_accounts_for_every_column(cardforge):
    Path("c.csv").write_text("Name,Number,Artist,Flavor\nWren,417,Ada,Small\nOwl,418,,Wise\n")
    shown = cardforge("show", "c.csv").stdout
    assert [word for word in ("Number", "417", "artist (1)", "flavor (2)") if word not in shown] == []
