import json

from tests.decks import card, garden, saved

GAMES = {"plant": {"target": 20}}


def compared(cardforge, *words):
    result = cardforge("compare", *words, "--players", 2, "--games", 120, "--jobs", 1, "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def moved(result):
    return {measure["measure"] for measure in result["runs"][0]["measures"] if measure["moved"]}


def test_an_edit_that_does_not_bear_on_play_moves_nothing_at_all(cardforge, tmp_path):
    old = saved(tmp_path / "old", garden(), games=GAMES)
    new = saved(tmp_path / "new", [{**garden()[0], "flavor": "New."}, *garden()[1:]], games=GAMES)
    result = compared(cardforge, old, new)
    assert result["edits"] == [{"card": "Card 1", "key": "flavor", "old": None, "new": "New."}]
    assert {measure["change"] for measure in result["runs"][0]["measures"]} == {0}
    assert moved(result) == set()


def test_a_real_change_moves_its_measure_and_clears_its_warning(cardforge, tmp_path):
    versions = [[*garden(), card("Odd", f"This card scores {n} extra points.", growth=6)] for n in (40, 1)]
    old, new = (
        saved(tmp_path / name, cards, games=GAMES) for name, cards in zip("ab", versions, strict=True)
    )
    assert {"Wins when dealt Odd", "Length in rounds"} <= moved(compared(cardforge, old, new))
    told = cardforge(
        "compare", old, new, "--players", 2, "--games", 120, "--report", "r.html", "--log", "l"
    ).stdout
    assert "No longer warned of: In Plant with 2 players, Odd is far too strong" in told
    assert "What moved?" in (tmp_path / "r.html").read_text("utf-8")
    assert "game 1 of 120" in cardforge("replay", "l").stdout


def test_an_earlier_pdf_serves_as_the_old_deck(cardforge, tmp_path):
    deck = saved(tmp_path / "deck", garden(size=8), games=GAMES)
    assert cardforge("print", deck, "-o", "old.pdf").exit_code == 0
    saved(deck, garden(size=8), games={"plant": {"target": 5}})
    result = compared(cardforge, "old.pdf", deck)
    assert result["edits"] == [{"card": None, "key": "plant.target", "old": 20, "new": 5}]
    assert (
        compared(cardforge, "old.pdf", deck, "--rule", "target=3")["findings"][0]["code"] == "rule-overridden"
    )
    assert "Length in rounds" in moved(result)
