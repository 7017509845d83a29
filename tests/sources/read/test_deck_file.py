import pytest

from cardforge.model.cards import Enhance, Exemplar, Material, Veve
from cardforge.model.dice import Dice
from cardforge.sources.read.reader import read_deck


@pytest.fixture
def deck(save):
    return lambda text: read_deck(save("w/deck.yaml", f"name: W\n{text}\n"))


def said(deck):
    return [(finding.code, finding.line) for finding in deck.source.findings]


def test_each_type_has_its_model_and_real_values(deck):
    cards = "".join(
        f"- {{name: A{name}, type: {name}, growth: 3, health: 2d8 + 1, attack: None}}\n"
        for name in ("exemplar", "enhance", "material", "veve")
    )
    read = deck(f"cards:\n{cards}")
    assert [type(card) for card in read.cards] == [Exemplar, Enhance, Material, Veve]
    assert {(card.growth, card.health, card.attack) for card in read.cards} == {(3, Dice(((2, 8),), 1), None)}


@pytest.mark.parametrize(
    "name", ["No", "1.10", "null", "007", "on", "1e3", "12:30", "2024-01-02", "0x1F", "~"]
)
def test_yaml_stays_literal(deck, name):
    assert deck(f"cards:\n- name: {name}\n  type: veve").cards[0].name == name


def test_a_repeated_key_is_an_error(deck):
    assert said(deck("cards:\n- name: A\n  type: veve\n  growth: 1\n  growth: 2")) == [("repeated-key", 6)]


def test_every_fault_is_found_in_one_run_with_a_suggestion(deck):
    read = deck(
        "colours: [Red]\ncards:\n- {name: A, type: veve, grwoth: 1}\n- {name: B, type: vevee}\n"
        "- {name: C, type: veve, health: 2x6}\n- {type: veve}\n- {name: E}\n- {name: F, type: veve}"
    )
    codes = ["unknown-key", "unknown-key", "unknown-type", "bad-dice", "missing-key", "missing-key"]
    assert said(read) == list(zip(codes, [2, 4, 5, 6, 7, 8], strict=True))
    assert [finding.help.split('"')[1] for finding in read.source.findings[:3]] == [
        "colors",
        "growth",
        "veve",
    ]
    assert read.cards[-1].name == "F"


def test_text_cut_short_by_a_hash_is_pointed_out(deck):
    assert said(deck("cards:\n- name: Agent #7\n  type: veve")) == [("read-as-comment", 3)]


def test_declared_types_and_fields_are_checked(deck):
    read = deck(
        "types: [Spell]\nfields: {cost: int, attack: text}\ncards:\n"
        "- {name: A, type: spell, cost: 2, attack: X}\n"
        "- {name: B, type: veve, cost: 3, attack: d6}\n- {name: C, type: spell, cost: cheap}"
    )
    assert [(card.type, card.fields) for card in read.cards] == [
        ("Spell", {"cost": 2, "attack": "X"}),
        ("veve", {"cost": 3}),
    ]
    assert said(read) == [("bad-value", 7)]


def test_a_shared_file_with_only_and_set(save):
    save("cards/veve.yaml", "- {name: A, type: veve, growth: 1}\n- {name: B, type: veve}\n")
    text = "name: W\ncards:\n- file: ../veve.yaml\n  only: [A, Q]\n  set: {A: {growth: 4}}\n"
    read = read_deck(save("cards/w/deck.yaml", text))
    assert [(card.name, card.growth) for card in read.cards] == [("A", 4)]
    assert said(read) == [("unknown-card", 4)]


def test_nothing_is_read_from_outside_the_project(deck, save, tmp_path):
    secret = save("secret.csv", "name\nHidden\n")
    save("w/keep", "")
    (tmp_path / "w/link.csv").symlink_to(secret)
    read = deck(f"cards:\n- ../secret.csv\n- {secret}\n- link.csv")
    assert (read.cards, said(read)) == ((), [("outside-project", line) for line in (3, 4, 5)])


def test_a_missing_include_names_the_nearest_file(deck, save):
    save("w/birds.csv", "name\nWren\n")
    assert "birds.csv" in deck("cards:\n- brids.csv").source.findings[0].help


@pytest.mark.parametrize(
    ("content", "code", "remedy"),
    [
        (b"", "empty-file", "cardforge new"),
        (b"# nothing\n", "empty-file", "cardforge new"),
        (b"just words", "malformed-file", "name: My Deck"),
        (b"cards:\n\t- name: A\n", "malformed-file", "not tabs"),
        (b'name: "W\ncards: []\n', "malformed-file", "close the quote"),
        ("name: W\ntotal:\xa01\ncards: []\n".encode(), "malformed-file", "no-break space"),
        (b"name: !!python/name:os.system\n", "malformed-file", "quotes"),
        (b"colors: [Red, #1f6f43]\ncards:\n- a.csv\n", "malformed-file", '"#1f6f43"'),
        (b"format: 2\nname: W\n", "unknown-format", "upgrade"),
    ],
)
def test_a_file_that_is_no_deck_is_refused_with_a_remedy(save, refusal, content, code, remedy):
    finding = refusal(save("deck.yaml", content))
    assert finding.code == code
    assert remedy in finding.help


@pytest.mark.parametrize(
    "text",
    [
        "When played: draw 1.",
        "Choose one:",
        "{T}: Add {gold}.",
        "[Action] Draw 1.",
        "**Flying** and more",
        '"Run," she said: it\'s late',
    ],
)
def test_text_that_needs_quotes_is_shown_with_them(deck, save, refusal, text):
    card = "cards:\n- name: A\n  type: veve\n  "
    finding = refusal(save("deck.yaml", f"name: W\n{card}text: {text}\n"))
    advice, _, mended = finding.help.partition(", as in ")
    assert (finding.line, advice) == (5, "put quotes round the text")
    assert deck(card + mended).cards[0].text == text


def test_a_colon_inside_braces_is_shown_with_quotes(save, refusal):
    finding = refusal(save("deck.yaml", "cards:\n- {name: A, text: When played: draw 1, type: veve}\n"))
    assert finding.help.endswith('- {name: A, text: "When played: draw 1", type: veve}')


@pytest.mark.parametrize(
    "lines", ["- name: A type: veve", "- name: A\n    type: veve", "games: plant: target: 5"]
)
def test_keys_out_of_place_are_not_taken_for_text(save, refusal, lines):
    assert "line this up" in refusal(save("deck.yaml", f"cards:\n{lines}\n")).help


@pytest.mark.parametrize("text", ["Draw 1, then discard 1", "Draw, discard, pass", "Gain 1,000 gold"])
def test_text_cut_short_by_a_comma_is_shown_with_quotes(deck, text):
    [finding] = deck(
        f"games: {{plant, ubiquity}}\ncards:\n- {{name: A, text: {text}, type: veve}}"
    ).source.findings
    assert (finding.severity, finding.line) == ("error", 4)
    assert finding.help == f'put quotes round the text, as in text: "{text}"'


def test_an_ability_split_by_a_comma_is_pointed_out(deck):
    cards = "cards:\n- {name: A, type: veve, abilities: [Draw 1, then discard 1]}\n"
    assert said(deck(cards + "- {name: B, type: veve, abilities: [Flying, Haste]}")) == [
        ("split-at-comma", 3)
    ]
