import pytest

from cardforge import print_deck
from cardforge.system.layouts import BOXED
from tests.render import paper
from tests.render.boxes import seen

KEYS = {"types": ["beast"], "fields": {"cost": "int", "power": "int"}, "copyright": "© Us", "numbered": True}
FOX = {"name": "Lantern Fox", "type": "beast", "cost": 2, "power": 3, "art": "a.png", "flavor": "It knows."}
CARDS = [
    {**FOX, "text": "When it arrives, draw a card and then discard a card."},
    {"name": "Fog", "type": "beast", "text": "Prevent all damage this turn."},
    {"name": "What did I bring back from the marsh?", "type": "beast"},
]


@pytest.fixture
def deck(write_deck):
    def write(*cards, **keys):
        folder = write_deck(*cards or CARDS, **KEYS, **keys)
        paper.save_art(folder / "a.png", (1100, 1500), "red")
        return folder

    return write


@pytest.mark.parametrize(
    ("layout", "size", "points"),
    [
        ("plain", "poker", 8.6), ("plain", "3.5x2.5in", 8.6), ("plain", "mini-american", 7.5),
        ("plain", "63x41mm", 7.5), ("plain", "small-square", 8.6),
        ("text", "poker", 11.2), ("text", "3.5x2.5in", 11.2), ("text", "mini-american", 7.2),
        ("text", "63x41mm", 7.2), ("text", "small-square", 11.2),
    ],
)  # fmt: skip
def test_an_ordinary_card_prints_whole_and_unshrunk_with_no_warning(deck, tmp_path, layout, size, points):
    assert print_deck(deck(layout=layout, card_size=size), tmp_path / "cards.pdf") == []
    fox, fog, question = seen.cards(tmp_path / "cards.pdf")
    for words in ("Lantern Fox", "Beast", "Power 3", "© Us", "1/3", FOX["flavor"], CARDS[0]["text"]):
        assert words in fox.text
    assert fox.size("W") == points and fox.area("red") > 150
    assert fog.size("P") > points and question.size("W") > points
    assert question.text.count("marsh") == 1
    for card in (fox, fog, question):
        left, top, right, low = card.edges()
        assert min(left, top, card.width - right, card.height - low) > 3


@pytest.mark.parametrize("layout", ["plain", "text"])
@pytest.mark.parametrize("size", ["mini-american", "63x41mm", "small-square"])
def test_a_wordy_card_with_a_picture_fits_a_small_card(deck, tmp_path, layout, size):
    text = "At the start of your turn, each opponent discards a card. If they cannot, they lose 3 life."
    card = {**FOX, "name": "The Drowned King of the Fen", "text": f"{text} When it dies, draw a card."}
    assert print_deck(deck(card, layout=layout, card_size=size), tmp_path / "cards.pdf") == []
    assert text in paper.text(tmp_path / "cards.pdf")


def test_a_card_with_no_room_for_its_rules_is_refused_and_not_printed_without_them(deck, refused):
    said = refused("print", deck(CARDS[0], layout="plain", card_size="60x25.5mm"))
    assert "the layout plain has no room for all that is on Lantern Fox" in " ".join(said.split())


@pytest.mark.parametrize("size", ["poker", "63x41mm"])
def test_full_art_adds_nothing_to_a_picture_and_names_a_card_that_has_none(deck, tmp_path, size):
    assert print_deck(deck(layout="full-art", card_size=size), tmp_path / "cards.pdf") == []
    fox, fog, _ = seen.cards(tmp_path / "cards.pdf")
    assert (fox.text, fog.text) == ("", "Fog Prevent all damage this turn.")
    assert fox.area("red") == pytest.approx(fox.width * fox.height, rel=0.01)


@pytest.mark.parametrize("name", BOXED)
def test_a_copied_layout_prints_the_same_until_it_is_edited(deck, cardforge, printed, name):
    keys = {"back": "Marsh"} if name == "text-back" else {"layout": name}
    printed(folder := deck(CARDS[1], **keys), "--backs", "long-edge")
    assert cardforge("template", folder, name).exit_code == 0
    assert cardforge("lint", folder, "--strict").exit_code == 0
    copied = printed(folder, "--backs", "long-edge", name="copied.pdf")
    assert all(paper.picture(copied, page) == paper.picture("cards.pdf", page) for page in (0, 1))
    with (folder / "layouts" / f"{name}.yaml").open("a") as file:
        file.write("  - {text: Edited, x: 20mm, y: 40mm}\n")
    assert cardforge("template", folder, name).exit_code == 0
    assert "Edited" in paper.text(printed(folder, "--backs", "long-edge"))
