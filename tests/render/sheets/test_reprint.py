import itertools

import pytest

from cardforge.jobs.steps.earlier_deck import open_earlier
from cardforge.model.changes import changes
from cardforge.render.theme import livery_numbers
from cardforge.sources.options import ReadOptions
from cardforge.sources.read.reader import read_deck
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
    assert "  2 × Edited (changed)\n  1 × Fewer (fewer copies)\n  2 × Gone (removed)\n" in result.stdout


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


def test_a_reprint_has_its_own_file_and_can_be_made_again(write_deck, cardforge, tmp_path):
    cards = ["Elf"]
    cardforge("print", write_deck(*cards))
    for old, new, card in (("cards", "reprint", "Orc"), ("reprint", "reprint-2", "Imp")):
        cards.append(card)
        for _ in range(2):
            said = cardforge("print", write_deck(*cards), "--changed-since", f"output/deck/{old}.pdf").stdout
            assert names(f"output/deck/{new}.pdf") == [card] and f"{new}.pdf" in said.split("next time")[1]
    assert names("output/deck/cards.pdf") == ["Elf"]
    said = cardforge("print", "deck", "--changed-since", "output/deck/reprint-2.pdf").stdout
    assert "that you really printed" in " ".join(said.split())


@pytest.mark.parametrize(
    ("cards", "keys", "why"),
    [
        (["Elf", "Orc"], {}, "same card, now numbered 1/2"),
        (["Elf"], {"colors": ["Red"]}, "same card, new look"),
        ([{"name": "Elf", "text": "Hide."}, "Orc"], {"colors": ["Red"]}, "changed"),
    ],
)
def test_a_card_that_was_not_edited_says_why_it_is_reprinted(
    write_deck, printed, cardforge, cards, keys, why
):
    printed(write_deck("Elf", numbered=True))
    result = cardforge("print", write_deck(*cards, numbered=True, **keys), "--changed-since", "cards.pdf")
    assert f"1 × Elf ({why})" in result.stdout


def test_sorting_a_spreadsheet_changes_no_card(printed, cardforge, tmp_path):
    rows = ["Brawl,Event,,,,4", "Rat,Crew,,,3,4", "Cook,Crew,1,2,3,4", "Sloop,Ship,,2,,", "Odd,,,,,"]
    for order in (rows, rows[::-1]):
        (tmp_path / "a.csv").write_text("\n".join(["Name,Type,Aim,Bite,Crawl,Dig", *order]))
        if order is rows:
            printed("a.csv")
    assert "nothing new" in cardforge("print", "a.csv", "--changed-since", "cards.pdf").stdout


def test_a_new_type_in_a_spreadsheet_moves_few_others_and_listed_types_keep_their_order(write_deck, tmp_path):
    def liveries(kinds):
        (tmp_path / "a.csv").write_text("Name,Type\n" + "".join(f"A {kind},{kind}\n" for kind in kinds))
        numbers = livery_numbers(read_deck(tmp_path / "a.csv"))
        assert len({numbers[kind] for kind in kinds} & {0, 1, 2, 3}) == len(kinds)
        return numbers

    kept = []
    for *old, new in itertools.combinations(("spell", "ship", "land", "item", "hero", "event", "crew"), 3):
        before, after = liveries(old), liveries([new, *old])
        kept += [before[kind] == after[kind] for kind in old]
    assert sum(kept) > 0.7 * len(kept)
    listed = livery_numbers(read_deck(write_deck({"name": "A", "type": "b"}, types=["c", "a", "b"])))
    assert [listed[kind] for kind in "cab"] == [0, 1, 2]
