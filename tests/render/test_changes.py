import pytest

from cardforge.jobs.earlier import open_earlier
from cardforge.model.changes import changes
from cardforge.sources.options import ReadOptions
from cardforge.sources.reader import read_deck
from tests.render import paper

OLD = [{"name": name, "copies": 2, "growth": 1} for name in ("Same", "Edited", "More", "Fewer", "Gone")]
NEW = [OLD[0], {**OLD[1], "growth": 2}, {**OLD[2], "copies": 5}, {**OLD[3], "copies": 1}, {"name": "New"}]


def names(pdf):
    return [card.text.split()[0] for card in paper.placed(pdf)]


@pytest.mark.parametrize("old", ["old", "cards.pdf"])
def test_only_what_differs_is_printed_and_the_rest_is_listed(write_deck, printed, cardforge, old):
    printed(write_deck(*OLD, folder="old"))
    result = cardforge("print", write_deck(*NEW), "--changed-since", old, "-o", "new.pdf")
    assert names("new.pdf") == ["Edited"] * 2 + ["More"] * 3 + ["New"]
    assert result.stdout.endswith(
        "  2 × Edited (changed)\n  1 × Fewer (fewer copies)\n  2 × Gone (removed)\n"
    )


def test_a_reprint_stands_for_the_whole_deck_next_time(write_deck, printed, cardforge):
    printed(write_deck(*OLD))
    before = printed(write_deck(*NEW), "--changed-since", "cards.pdf").read_bytes()
    result = cardforge("print", "deck", "--changed-since", "cards.pdf", "-o", "cards.pdf")
    assert result.exit_code == 0 and "nothing new" in result.stdout
    with open("cards.pdf", "rb") as file:
        assert file.read() == before


def test_art_repainted_in_place_is_a_change(write_deck, printed):
    deck = write_deck("Elf", {"name": "Orc", "art": "a.png"})
    paper.save_art(deck / "a.png")
    printed(deck)
    paper.save_art(deck / "a.png", color="blue")
    assert names(printed(deck, "--changed-since", "cards.pdf", name="new.pdf")) == ["Orc"]


def test_new_colours_change_every_card_and_new_paper_or_order_none(write_deck, printed, cardforge):
    printed(write_deck("Elf", "Orc"))
    same = cardforge(
        "print", write_deck("Orc", "Elf"), "--changed-since", "cards.pdf", "--paper", "a4", "--bleed", "5mm"
    )
    assert "nothing new" in same.stdout
    assert names(printed(write_deck("Elf", "Orc", colors=["Red"]), "--changed-since", "cards.pdf")) == [
        "Elf",
        "Orc",
    ]


def test_cards_left_out_of_a_chosen_print_count_as_new(write_deck, printed):
    printed(write_deck("Elf", "Orc"), "--only", "Elf")
    assert names(printed("deck", "--changed-since", "cards.pdf")) == ["Orc"]


def test_the_pdf_gives_back_its_cards_and_rule_options(write_deck, printed):
    card = {"name": "Orc", "type": "exemplar", "health": "2d8+1", "cost": 3, "abilities": ["Roar."]}
    deck = write_deck(card, fields={"cost": "int"}, games={"plant": {"target": 40}})
    old = open_earlier(str(printed(deck)), ReadOptions())
    assert changes(old, read_deck(str(deck), ReadOptions())) == []
    write_deck({**card, "cost": 4}, "Elf", fields={"cost": "int"}, games={"plant": {"target": 60}})
    assert [str(change) for change in changes(old, read_deck(str(deck), ReadOptions()))] == [
        "Orc: cost was 3, now 4",
        "Elf: added (1 copy)",
        "Rule plant.target: was 40, now 60",
    ]


def test_a_pdf_that_is_not_ours_is_refused(write_deck, cardforge, refused, tmp_path):
    deck = write_deck("Orc")
    cardforge("calibrate", "-o", "other.pdf")
    (tmp_path / "junk.pdf").write_text("junk")
    for old, why in (("other.pdf", "no record"), ("junk.pdf", "damaged"), ("gone.pdf", "cannot be read")):
        assert why in refused("print", deck, "--changed-since", old)
