import os
from pathlib import Path

import pikepdf
import pytest

from cardforge.jobs.preview.live_deck import LiveDeck
from cardforge.model import limits
from cardforge.sources.options import ReadOptions
from cardforge.sources.read.reader import read_deck
from tests.render import paper

LOOP = "{% set r = range(99999) %}{% for a in r %}{% for b in r %}{% endfor %}{% endfor %}"
#: Two lists that take for ever to compare, all of it in one call to C.
COMPARISON = (
    "{% set n = namespace(a=[1], b=[1]) %}{% for i in range(60) %}{% set n.a = [n.a, n.a] %}"
    "{% set n.b = [n.b, n.b] %}{% endfor %}{{ n.a == n.b }}"
)
DOUBLING = "{% set n = namespace(a='x') %}{% for i in range(60) %}{% set n.a = n.a ~ n.a %}{% endfor %}"


@pytest.fixture
def small_budget(monkeypatch):
    monkeypatch.setattr(limits, "DRAWING_SECONDS", 1)
    monkeypatch.setattr(limits, "DRAWING_BYTES", 150 * 2**20)


@pytest.mark.parametrize("html", [None, LOOP, COMPARISON, DOUBLING, '{{ "x"|center(2000000000) }}'])
def test_a_template_that_never_ends_is_refused(refused, save, small_budget, html):
    if html:
        save("loop/templates/card.html", html)
    assert "card.html: error[limit] Filling in this template for A passes the limit" in refused(
        "print", "loop"
    )


@pytest.mark.parametrize(
    ("file", "command"),
    [
        ("templates/card.css", "print"),
        ("templates/back.html", "export"),
        ("rules.md", "rulebook"),
        ("templates/rulebook.css", "rulebook"),
    ],
)
def test_every_kind_of_template_has_a_budget(refused, save, small_budget, file, command):
    save(f"attachment/{file}", LOOP)
    assert f"{file}: error[limit]" in refused(command, "attachment")


@pytest.mark.parametrize("second", [False, True])
def test_an_svg_that_repeats_itself_is_refused(cardforge, refused, save, second):
    if second:
        masks = (f'<mask id="m{n + 1}">' + f'<rect mask="url(#m{n})"/>' * 9 + "</mask>" for n in range(9))
        shapes = f'<mask id="m0"/>{"".join(masks)}<rect mask="url(#m9)"/>'
        save("svg-use/a.svg", f'<svg xmlns="http://www.w3.org/2000/svg">{shapes}</svg>')
    assert '"a.svg", passes the limit' in refused("print", "svg-use")
    assert '"a.svg", passes the limit' in cardforge("lint", "svg-use").stdout


def test_a_layout_that_never_ends_is_blamed_on_its_card(refused, write_deck, save, small_budget):
    deck = write_deck("Ox", "Yak", "Elk")
    svg = Path("svg-use/a.svg").read_text("utf-8")
    save("deck/templates/card.html", "{% if card.name == 'Yak' %}" + svg + "{% endif %}{{ card.name }}")
    assert "card.html: error[limit] Drawing Yak passes the limit" in refused("print", deck)


def test_a_chapter_whose_layout_never_ends_is_named(refused, save, small_budget):
    save("attachment/rules.md", "<div>" + Path("svg-use/a.svg").read_text("utf-8") + "</div>")
    assert "rules.md: error[limit] Setting the rulebook passes the limit" in refused("rulebook", "attachment")


def test_a_chapters_large_photograph_is_not_held_against_its_budget(cardforge, save, small_budget):
    paper.save_art("attachment/large.png", (7000, 6000))
    save("attachment/rules.md", "# Rules\n\n![](large.png)")
    result = cardforge("rulebook", "attachment")
    assert "Filling in" not in result.stderr
    assert "Setting the rulebook..." in result.stderr


def test_the_preview_reports_a_loop_and_recovers(tmp_path, save, small_budget):
    live = LiveDeck(tmp_path / "loop", ReadOptions())
    assert "limit" in [finding.code for finding in live.refresh().findings]
    save("loop/templates/card.html", "{{ card.name }}")
    assert live.outdated()
    assert len(live.refresh().pictures.faces) == 1


@pytest.mark.parametrize("link", [None, "<a REL='next Attachment' href='NOTES'>notes</a>"])
def test_a_chapter_attaches_no_file(cardforge, save, tmp_path, link):
    if link:
        save(
            "attachment/rules.md",
            "# Rules\n\n" + link.replace("NOTES", (tmp_path / "attachment/notes.txt").as_uri()),
        )
    assert (
        "rules.md:3: warning[no-attachment]" in cardforge("rulebook", "attachment", "-o", "book.pdf").stderr
    )
    with pikepdf.open("book.pdf") as pdf:
        streams = [each for each in pdf.objects if isinstance(each, pikepdf.Stream)]
        assert streams
        assert [each for each in streams if each.get("/Type") == "/EmbeddedFile"] == []


@pytest.mark.parametrize(
    ("name", "why"),
    [
        (".config/cards.csv", "is hidden"),
        (".cards.csv", "is hidden"),
        ("diary", "is not a kind of file"),
        ("notes.txt", "is not a kind of file"),
        ("key.pem", "is not a kind of file"),
    ],
)
@pytest.mark.parametrize("linked", [False, True])
def test_a_deck_reads_only_the_kinds_of_file_that_decks_use(shown, save, name, why, linked):
    save(f"home/{name}", "Name\nPrivate\n")
    save("home/cards/gift/deck.yaml", f"name: Gift\ncards: [{'more.csv' if linked else f'../../{name}'}]")
    os.symlink(f"../../{name}", "home/cards/gift/more.csv")
    deck = shown("home/cards/gift")
    assert (deck["cards"], why in deck["findings"][0]["message"]) == ([], True)


def test_a_deck_may_read_rules_files(write_deck, save):
    source = read_deck(write_deck("Ox")).source
    assert [source.holds(Path(save(f"deck/forge.{kind}", ""))) for kind in ("rules", "py")] == [True, False]


def test_decks_still_share_files_and_may_lie_in_a_hidden_folder(printed, save):
    save(".work/cards/shared.txt", "Name\tArt\nOx\t../art/ox.png\n")
    Path(".work/art").mkdir()
    paper.save_art(".work/art/ox.png")
    save(".work/cards/.mine/deck.yaml", "name: Mine\nback: ..\\..\\art\\ox.png\ncards: [../shared.txt]")
    assert "Ox" in paper.text(printed(".work/cards/.mine", "--backs", "fold"))


def test_import_copies_no_private_file_that_a_chapter_mentions(cardforge, save):
    for name in ("docs/.key.md", "docs/key.pem", "docs/fine.md"):
        save(f"home/{name}", "words")
    save("home/cards/gift/rules.md", '"../../docs/"')
    save("home/cards/gift/deck.yaml", "name: Gift\nrulebook: [rules.md]\ncards: [{name: Ox, type: material}]")
    assert cardforge("import", "home/cards/gift", "-o", "copy").exit_code == 0
    assert [file.name for file in Path("copy/docs").iterdir()] == ["fine.md"]


@pytest.mark.parametrize("given", ["gift", "gift/deck.yaml"])
def test_a_deck_file_may_not_be_a_link_out_of_its_folder(shown, save, given):
    Path("gift").mkdir()
    os.symlink(f"../{save('private.yaml', 'name: Private')}", "gift/deck.yaml")
    assert [finding["code"] for finding in shown(given)["findings"]] == ["outside-project"]


def test_a_path_on_another_computer_is_never_looked_at(cardforge, write_deck, monkeypatch):
    deck, looked = (
        write_deck({"name": "Ox", "art": r"\\server\share\ox.png"}, back=r"\\server\share\b.png"),
        [],
    )
    for name in ("stat", "lstat"):
        usual = getattr(os, name)
        monkeypatch.setattr(
            os,
            name,
            lambda path, *rest, usual=usual, **keys: looked.append(str(path)) or usual(path, *rest, **keys),
        )
    Path("cards.pdf").write_bytes(b"%PDF")
    assert "is on the network" in cardforge("lint", deck).stdout
    assert "outside-project" in cardforge("print", deck, "--backs", "fold", "-o", "cards.pdf").stderr
    assert looked
    assert [path for path in looked if "server" in path] == []
