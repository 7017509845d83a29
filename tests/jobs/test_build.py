import pypdfium2
import pytest

import cardforge as api
from tests.decks import band, card, garden, saved

FILES = ["cards.pdf", "playtest.html", "rulebook.pdf"]
GAMES = {"plant": {"target": 23}}


def listed(folder):
    return sorted(path.name for path in folder.iterdir())


def text_of(pdf):
    return " ".join(
        " ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(pdf)
    )


def test_every_deck_under_cards_is_built_and_one_with_an_error_writes_nothing(cardforge, tmp_path):
    saved(tmp_path / "cards" / "good", garden(size=5), games=GAMES)
    saved(tmp_path / "cards" / "bad", garden(size=5), games=GAMES, total=99)
    result = cardforge("build", "--games", 5)
    assert (result.exit_code, "nothing was written" in result.stdout) == (1, True)
    assert (listed(tmp_path / "output"), listed(tmp_path / "output" / "good")) == (["good"], FILES)
    assert "23 points" in text_of(tmp_path / "output" / "good" / "rulebook.pdf")


def test_force_prints_a_deck_that_cannot_be_played(cardforge, tmp_path):
    deck = saved(tmp_path / "deck", [card("Lone")], games=GAMES)
    assert cardforge("build", deck).exit_code == 1
    assert not (tmp_path / "output").exists()
    assert "not played at plant" in cardforge("build", deck, "--force").stdout
    assert "Lone" in text_of(tmp_path / "output" / "deck" / "cards.pdf")


def test_an_endless_deck_is_warned_of_and_still_printed(cardforge, tmp_path):
    deck = saved(tmp_path / "deck", garden(growth=3, size=3), games={"plant": {"max_rounds": 3}})
    result = cardforge("build", deck, "--games", 5, "-o", "out")
    assert (result.exit_code, "warning[unfinished-games]" in result.stdout) == (0, True)
    assert listed(tmp_path / "out" / "deck") == FILES


def test_a_deck_for_no_game_is_plainly_not_played(cardforge, tmp_path):
    (tmp_path / "mine.csv").write_text("Name,Cost\nImp,1\n")
    result = cardforge("build", "mine.csv")
    assert (result.exit_code, "This deck was not played" in result.stdout) == (0, True)
    assert "not played" in (tmp_path / "output" / "mine" / "playtest.html").read_text("utf-8")


def test_decks_of_one_name_do_not_overwrite_each_other(cardforge, tmp_path):
    decks = [saved(tmp_path / side / "deck", [card(side)]) for side in ("North", "South")]
    assert cardforge("build", *decks).exit_code == 0
    assert "South" in text_of(tmp_path / "output" / "deck-2" / "cards.pdf")


@pytest.mark.parametrize("content", [None, "", "cards: [", "\x00\x01"])
def test_a_missing_empty_or_malformed_file_gets_a_message(cardforge, tmp_path, content):
    if content is not None:
        (tmp_path / "deck.yaml").write_text(content)
    result = cardforge("build", "deck.yaml")
    assert (result.exit_code, "deck.yaml" in result.stdout, "help:" in result.stdout) == (1, True, True)


@pytest.mark.parametrize("deck", ["age", "jo"])
def test_a_bundled_deck_lints_clean_and_finishes_every_game_with_no_warning(deck):
    assert [finding for finding in api.lint_deck(deck) if finding.severity != "note"] == []
    for game in api.load_deck(deck).games:
        played = api.playtest_deck(deck, game=game, games=20, bots=["heuristic"])
        assert {run["unfinished"] for run in played["runs"]} == {0}
        assert {finding["severity"] for finding in played["findings"]} <= {"note"}


def test_the_python_api(tmp_path):
    deck = api.load_deck(saved(tmp_path / "deck", garden(size=4), games=GAMES))
    assert (deck.size, deck.cards[0].growth) == (8, 1)
    assert api.print_deck(deck, tmp_path / "sheets.pdf", paper="a4") == []
    assert "Card 4" in text_of(tmp_path / "sheets.pdf")
    api.build_deck(deck, tmp_path / "built", games=3)
    assert listed(tmp_path / "built") == FILES
    assert api.lint_deck(tmp_path / "nowhere")[0].severity == "error"
    with pytest.raises(api.CardforgeError, match="growth"):
        api.load_deck(saved(tmp_path / "wrong", [card("A", growth="tall")]))


def test_a_second_build_plays_no_game_again_unless_the_deck_has_changed(cardforge, tmp_path):
    def built(cards):
        deck = saved(tmp_path / "deck", cards, games={"smiting": {"columns": 3, "rows": 2}})
        result = cardforge("build", deck, "--games", 100, "--jobs", 1)
        return "Playing" in result.stderr, (tmp_path / "output/deck/playtest.html").read_text("utf-8")

    (played, first), (again, second) = built(band()), built(band())
    assert (played, again, first == second) == (True, False, True)
    assert built(band(attack="1D6"))[0]
