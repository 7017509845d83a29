import re
import shutil
from html import unescape
from pathlib import Path

import pytest

from cardforge import load_deck
from cardforge.engine.options import Options, departures
from cardforge.games import registry
from cardforge.jobs.steps.game_chapters import chapters
from cardforge.model.sizes import PAPERS
from cardforge.render.rulebook.book_html import write_html
from tests.decks import band, card, deck_of, garden, parlour, saved
from tests.render import paper

SMITING = Path(registry.__file__).with_name("smiting") / "smiting.rules"


def html(deck, edition="players"):
    written = write_html(deck, chapters(deck), PAPERS["letter"], False, False, edition)
    assert [each for each in written.findings if each.severity == "error"] == []
    return written.html


def plain(text):
    return " ".join(
        unescape(
            re.sub(r"</?(?:strong|b|em)\b[^>]*>|(<[^>]*>)", lambda tag: " " * bool(tag[1]), text)
        ).split()
    )


def words(deck, edition="players"):
    return plain(html(deck, edition))


def entries(deck):
    terms = re.findall(r'(?s)<div class="term[^>]*>\s*<p class="name">(.*?)</p>(.*?)</div>', html(deck))
    return {plain(name): plain(rest) for name, rest in terms}


@pytest.mark.parametrize("name", ["age", "jo"])
def test_a_bundled_book_has_nothing_that_is_for_the_designer(name):
    text = words(load_deck(name))
    assert "Your turn" in text and "provisional" in text
    # An identifier of one word, such as "deal", is also English. Those show only in the table of options.
    assert re.findall(r"\w+_\w+", text) == []
    unwanted = r"deck file|option|default|designer|\bbots?\b|sample|no winner|100 rounds|2,000|tiebreak|false"
    assert re.findall(f"(?i){unwanted}", text) == []


def test_the_designers_edition_keeps_all_that_in_a_file_of_its_own(cardforge, tmp_path):
    deck = saved(tmp_path / "deck", parlour((3,) * 5, 0, 18), games={"ubiquity": {}}, version='0.7b"}<b>')
    assert cardforge("rulebook", deck, "--edition", "designer").exit_code == 0
    assert [file.name for file in Path("output/deck").iterdir()] == ["rulebook-designer.pdf"]
    pages = paper.texts("output/deck/rulebook-designer.pdf")
    assert all("Designer’s edition" in page and 'Version 0.7b"}<b>' in page for page in pages)
    assert all(part in " ".join(pages) for part in ("shortest_stack", "2,000 hands", "deck file"))


@pytest.mark.parametrize(("name", "rules"), [
    ("age", ["score that all the players agree on", "lowest roll deals", "right begins",
             "passes to the left", "may put one more card", "must place wherever you can", "icosahedron"]),
    ("jo", ["five or six players", "9 Material", "up to three cards face down", "never hold more than six",
            "three turns", "show their cards in turn", "but these twelve", "at least one real card"]),
])  # fmt: skip
def test_the_published_rules_are_told_as_rules_and_not_as_house_rules(name, rules):
    text = plain(re.sub(r'(?s)<div class="ruling">.*?</div>', "", html(load_deck(name))))
    assert [rule for rule in rules if rule not in text] == []


@pytest.mark.parametrize("game", ["plant", "ubiquity", "smiting"])
def test_every_option_that_players_feel_is_a_house_rule_in_plain_words(game):
    spec = registry.find(game)
    usual = list(spec.house_rules(spec.options()))
    for key, field in spec.options.model_fields.items():
        others = getattr(field.annotation, "__args__", None) or [field.annotation(field.default + 1)]
        for value in {*others} - {field.default}:
            told = list(spec.house_rules(spec.options(**{key: value})))
            assert (told == usual) == key.startswith("max_"), (key, value)
            assert "_" not in "".join(told)


def test_house_rules_head_their_chapter():
    text = words(deck_of(*garden(), games={"plant": {"target": 45, "max_rounds": 77}}))
    assert (
        "House rule in this deck The game is played to 45 points, in place of the usual 60. The aim" in text
    )
    assert "House rule Players who tie" in text and "77" not in text
    assert "in this deck" not in words(deck_of(*garden(), games={"plant": {}}))


def test_a_plugins_options_are_put_in_words():
    class Rules(Options):
        sudden_death: bool = False
        tie_break: str = "low_card"
        max_turns: int = 500

    told = departures(Rules(sudden_death=True, tie_break="high_card", max_turns=9), ["max_turns"])
    assert list(told) == [
        "Sudden death: “yes”, in place of the usual “no”.",
        "Tie break: “high card”, in place of the usual “low card”.",
    ]


def test_each_ability_is_listed_under_its_game():
    both = ("This card takes 1 less damage from each attack.", "This card scores 2 extra points.", "Sing.")
    cards = [*garden(), card("Oak", *both, growth=3, health="1D6")]
    text = words(deck_of(*cards, games={"plant": {}, "smiting": {}}))
    assert f"Sing. Smiting: {both[0]} Plant: {both[1]}" in text
    plant, smiting = text.split("Abilities in Plant")[1].split("The aim")[:2]
    assert both[1] in plant and both[0] not in plant and both[0] in smiting


def test_keywords_come_from_the_glossary_a_column_and_bold_words(write_deck, cardforge):
    folder = write_deck(
        {"name": "Drake", "keywords": "Flying, Haste"},
        {"name": "Bat", "keywords": "flying; Lifelink (You gain what it deals, rounded up.)"},
        {"name": "Archer", "text": "**Reach** *(It can block cards with Flying.)*"},
        {"name": "Golem", "text": "**Armour 2.** Do **not** rest."},
        {"name": "Bolt", "text": "**Big Finish:** do **not** stop.", "flavor": "Flying colours."},
        fields={"keywords": "text"},
        glossary={"Flying": "Hard to <block>.", "Armour X": "It takes X less.", "Unused": "Kept."},
    )
    assert entries(load_deck(folder)) == {
        "Armour X": "It takes X less. On Golem.",
        "Flying": "Hard to <block>. On Drake and Bat. In the text of Archer.",
        "Haste": "On Drake.",
        "Lifelink": "You gain what it deals, rounded up. On Bat.",
        "Reach": "It can block cards with Flying. On Archer.",
        "Unused": "Kept.",
    }
    assert (
        'note[unexplained-keyword] The glossary does not say what "Haste"'
        in cardforge("rulebook", folder).stderr
    )


def test_a_games_terms_are_in_the_glossary_unless_the_deck_explains_them():
    deck = load_deck("age")
    assert re.fullmatch(r"Smiting: Exhausted.* In the text of every Veve\.", entries(deck)["EX"])
    assert entries(deck.model_copy(update={"glossary": {"ex": "Tired."}}))["ex"].startswith("Tired. On ")


def test_the_glossary_goes_where_it_is_listed_and_gives_way_to_the_designers_own(write_deck):
    def contents(*listed):
        folder = write_deck("Orc", glossary={"Rage": "Angry."}, rulebook=list(listed))
        (folder / "own.md").write_text("# Glossary\n\nMine.")
        (folder / "story.md").write_text("# Story\n\n[List](#cards) [Words](#glossary)")
        return html(load_deck(folder))

    assert "Glossary The cards Story" in plain(contents("keywords", "cards", "story.md"))
    assert re.search(r'"#section-3">List.*"#section-2">Words', contents("story.md", "cards"))
    assert "Angry" not in contents("own.md")


OWN = """\
Game: Tides, for 2 players.
Options:
  Hand size: 3, from 1 to 9.
  Max rounds: 50, from 1 to 900.
  Opening: quick or very slow.
Cards:
  A card has a pull, a number (growth).
Table:
  The deck is a pile, seen by nobody.
  Each player has a hand, seen by its owner.
Terms:
  A card's worth is 1.
  The prize is:
    7, if the deck is empty.
    8, if the opening is very slow.
    9, if the opening is quick.
    Otherwise 6.
Play:
  Play rounds, up to the max rounds:
    Gather every card into the deck, then shuffle the deck.
    Deal the hand size cards from the deck to each player.
    Take turns until the deck is empty or the turn number is 500:
      If the opening option is quick, draw 2 cards.
      Otherwise:
        Draw 1 card.
      If the opening option is not quick and your hand is empty, score 4.
      If your hand is empty or the opening is quick, score the prize.
    Take turns until the turn number is 4:
      Score the total worth in your hand.
    Each player with the highest score wins.
Wordings:
  "Heavy" means "this card's worth is raised by 2".
Advice:
  More is better: your score.
"""


@pytest.fixture
def tides(tmp_path):
    def write(rules=OWN, **options):
        cards = [card("Wave", growth=1, copies=9), card("Whale", "Heavy.", growth=2)]
        folder = saved(tmp_path / "tides", cards, games={"tides": options})
        (folder / "tides.rules").write_text(rules)
        return load_deck(folder)

    return write


def test_a_rules_file_is_told_as_it_is_played_under_the_options_in_force(tides):
    quick, slow = words(tides(max_rounds=60)), words(tides(opening="very_slow", hand_size=4))
    assert "7, if the deck is empty. Otherwise 9. How to play Play rounds: Gather" in quick
    assert "Deal 3 cards from the deck to each player. Take turns until the deck is empty: Draw 2" in quick
    assert "Draw 2 cards. Score the prize. Take turns until the turn number is 4:" in quick
    assert "7, if the deck is empty. Otherwise 8. How" in slow
    assert (
        "empty: Draw 1 card. If your hand is empty, score 4. If your hand is empty, score the prize." in slow
    )
    assert "Hand size: 4, in place of the usual 3. Opening: very slow, in place of the usual quick." in slow
    assert re.findall(r"(?i)option|max rounds|_|\(growth|500|is better|house rule", quick) == []
    assert "up to the max rounds (50)" in words(tides(), "designer")


def test_a_rules_files_terms_and_wordings_are_keywords(tides):
    found = entries(tides())
    assert found["Heavy"] == "This card's worth is raised by 2. On Whale."
    assert found["Worth"] == "A card's worth is 1."
    assert "Abilities in Tides Ability Cards Heavy. Whale" in words(tides())


def test_rules_with_errors_are_the_designers_business(tides, cardforge):
    deck = tides(OWN.replace("Draw 1 card", "Juggle"))
    result = cardforge("rulebook", deck.source.folder, "-o", "book.pdf")
    assert "tides.rules: warning[no-rules]" in result.stderr and "lint" not in paper.text("book.pdf")


@pytest.mark.parametrize(("old", "new", "ours"), [
    ("", "", True),
    ("\n", "\r\n\r\n", True),
    ("Game: Smiting", "# Mine\nGame: Battle", True),
    ("Rows: 7", "Rows: 2", True),
    ("  Set it aside.", "  Note: It is gone.\n  set it  aside", True),
    ("More is better", "Less is better", True),
    ("recovery is 2", "recovery is 3", False),
    ("  Exhaust the attacker.\n", "", False),
])  # fmt: skip
def test_smitings_notice_stays_until_a_rule_is_the_decks_own(tmp_path, old, new, ours):
    folder = saved(tmp_path / "deck", band(), games={"smiting": {}})
    (folder / "smiting.rules").write_text(SMITING.read_text("utf-8").replace(old, new), "utf-8")
    text = words(load_deck(folder))
    assert ("To take a turn" in text) == (not ours or "Battle" in new or "Note" in new)
    assert ("provisional" in text) == ours


@pytest.mark.parametrize("ours", [True, False])
def test_playtests_and_reports_follow_the_notice(cardforge, tmp_path, ours):
    folder = saved(tmp_path / "deck", band(), games={"smiting": {"rows": 1}})
    rules = SMITING.read_text("utf-8")
    (folder / "smiting.rules").write_text(
        rules if ours else rules.replace("recovery is 2", "recovery is 3"), "utf-8"
    )
    result = cardforge(
        "playtest", folder, "--bots", "random", "--games", 4, "--jobs", 1, "--report", "r.html"
    )
    assert result.exit_code == 0, result.stderr
    assert ("provisional" in result.stdout) == ("provisional" in Path("r.html").read_text("utf-8")) == ours


def test_a_saved_copy_of_the_books_template_has_the_glossary_and_no_options(checkout, tmp_path):
    shutil.copytree(checkout / "tests/released/e31cd85/templated", tmp_path / "deck")
    deck = load_deck(tmp_path / "deck")
    assert "Dissipate Ubiquity: To drop out" in words(deck) and "beats_previous" not in words(deck)
    assert "beats_previous" in words(deck, "designer")


def test_a_long_rules_files_aid_keeps_its_turn_and_its_hands_longest(tmp_path):
    folder = saved(tmp_path / "deck", parlour(), games={"ubiquity": {}})
    rules = (SMITING.parents[1] / "ubiquity/ubiquity.rules").read_text("utf-8")
    (folder / "ubiquity.rules").write_text(rules.replace("Draw 6 cards", "Draw 5 cards"), "utf-8")
    aids = [str(each) for each in chapters(load_deck(folder))[0].values["aids"]]
    last = {part: max(at for at, aid in enumerate(aids) if part in aid) for part in
            ("To settle up", "Three Triples", "To take a turn", "How to play")}  # fmt: skip
    assert last["To settle up"] < last["Three Triples"] <= last["To take a turn"] < last["How to play"]
