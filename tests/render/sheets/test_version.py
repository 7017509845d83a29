import pytest

from tests.render import paper

STAMPED = {"stamped": {"boxes": [{"text": "{{ name }} of {{ deck.version }}"}]}}


@pytest.mark.parametrize("layout", ["ornate", "plain", "text"])
def test_the_footer_has_the_version(write_deck, printed, layout):
    pdf = printed(write_deck("Elf", version="0.7b", copyright="© Us", numbered=True, layout=layout))
    assert paper.placed(pdf)[0].text.endswith("© Us · v0.7b · 1/1")


@pytest.mark.parametrize("version", ["2nd edition", "v3", "<b>Beta</b>"])
def test_a_version_in_words_prints_as_it_is(write_deck, printed, version):
    assert paper.placed(printed(write_deck("Elf", version=version)))[0].text.endswith(f" {version}")


def test_a_layout_of_ones_own_can_show_it(write_deck, printed):
    pdf = printed(write_deck("Elf", version="0.7b", layout="stamped", layouts=STAMPED))
    assert paper.placed(pdf)[0].text == "Elf of 0.7b"


@pytest.mark.parametrize(("layout", "before"), [("ornate", {}), ("ornate", {"version": "1"}), ("plain", {})])
def test_a_new_version_reprints_only_the_cards_that_changed(write_deck, printed, cardforge, layout, before):
    printed(write_deck("Elf", "Orc", layout=layout, **before))
    bumped = write_deck("Elf", "Orc", layout=layout, version="2")
    assert "nothing new" in cardforge("print", bumped, "--changed-since", "cards.pdf").stdout
    edited = write_deck("Elf", {"name": "Orc", "text": "Bites."}, layout=layout, version="2")
    (card,) = paper.placed(printed(edited, "--changed-since", "cards.pdf", name="new.pdf"))
    assert "Orc" in card.text and card.text.endswith("v2")


def test_a_version_on_the_backs_reprints_them_all(write_deck, printed, cardforge):
    keys = {"back": "stamped", "layouts": STAMPED}
    printed(write_deck("Elf", "Orc", version="1", **keys), "--backs", "fold")
    bumped = write_deck("Elf", "Orc", version="2", **keys)
    said = cardforge("print", bumped, "--backs", "fold", "--changed-since", "cards.pdf").stdout
    assert said.count("same face, new back") == 2
