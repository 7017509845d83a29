"""export --for page: what a visitor's browser shows, and what it is never made to do."""

import re

import pytest
from lxml import html

from cardforge.model.cards import card_record
from cardforge.sources.read.reader import read_deck
from tests.jobs.preview.conftest import browser  # noqa: F401
from tests.render import paper

LONG = "Donaudampfschifffahrtsgesellschaftskapitän" * 2
CHAPTER = f"""# House lore

See [the cards](#the-cards), [the shop](https://example.com/shop) and [below](#sums). Mind the {{attack}}.

![The map](map.png)

{{{{ card("Retired") }}}}

## Sums

1. Add.
   - Carry.

| A | B | C |
|---|---|--:|
| {LONG} | {LONG} | 3 |

    {LONG} {LONG}
"""


@pytest.fixture
def exported(cardforge, tmp_path):
    def run(*words):
        result = cardforge("export", *words, "--for", "page", "-o", "site")
        assert result.exit_code == 0, result.stderr
        return html.fromstring((tmp_path / "site" / "index.html").read_text("utf-8")), result.stderr

    return run


def words(element):
    return " ".join(element.text_content().split())


def test_a_deck_with_a_game_in_a_browser_and_read_back(exported, write_deck, tmp_path, browser):  # noqa: F811
    beings = [
        {"name": f"Being {n}", "type": "exemplar", "kind": f"K{n}", "growth": n, "health": "1D6", "copies": 4}
        for n in range(1, 5)
    ]
    folder = write_deck(
        *beings,
        {"name": "Clay", "text": "**Wet.**\nSlow.", "flavor": "Old."},
        {"name": "Retired", "copies": 0, "text": "Shown in the lore."},
        {"name": "Secret", "copies": 0},
        name=f"Garden {LONG[:30]}",
        version="0.7b",
        vodun={"name": "Agê", "purview": ["Forests", "Food"], "birth_order": 5},
        colors=["Ruby", "Pearl"],
        credits="By Ama.",
        games={"plant": {}},
        rulebook=["plant", "lore.md", "cards"],
    )
    (folder / "lore.md").write_text(CHAPTER, "utf-8")
    paper.save_art(folder / "map.png", (1600, 400))
    page, said = exported(folder)
    assert "warning" not in said
    text = (tmp_path / "site" / "deck.txt").read_text("utf-8")
    again = read_deck(tmp_path / "site" / "deck.txt")
    assert list(map(card_record, again.cards)) == list(map(card_record, read_deck(folder).designs))
    for shown in (words(page), text):
        assert all(each in shown for each in ("0.7b", "Forests, Food", "Ascend", "By Ama."))
        assert not re.search("Secret|beats_previous|deck file", shown)
    assert "Mind the attack.\nThe map\n\nSums\n1. Add.\n  • Carry.\nA · B · C\n" in text
    assert "By Ama." in words(page.find(".//footer"))
    assert (
        words(page.xpath("//article[img/@alt='The face of Clay']")[0]) == "Clay × 1 Material Wet.Slow. Old."
    )
    assert list(map(words, page.xpath("//*[@id='deck-list']//li")))[-2:] == ["4 Being 4", "1 Clay"]
    assert {"The map", "Retired", "The back of the cards"} <= set(page.xpath("//img/@alt"))
    assert page.xpath("//img[not(@alt)]") == []
    assert {link[1:] for link in page.xpath("//a/@href") if link[0] == "#"} <= set(page.xpath("//@id"))
    assert page.xpath("//a[.='the cards']/@href") == ["#cards"]

    for width in (1280, 320):
        tab, complaints, asked = browser.new_page(viewport={"width": width, "height": 800}), [], []
        tab.on("console", complaints.append)
        tab.on("requestfailed", complaints.append)
        tab.on("request", lambda request, asked=asked: asked.append(request.url))
        tab.goto((tmp_path / "site" / "index.html").as_uri())
        # decode() fails for a picture that does not load.
        tab.evaluate("Promise.all([...document.images].map(it => (it.loading = 'eager', it.decode())))")
        assert tab.evaluate("document.documentElement.scrollWidth") == width
        assert tab.evaluate("document.fonts.ready.then(all => [...all].some(it => it.status == 'loaded'))")
        first, second = (tab.locator(".gallery article").nth(at).bounding_box() for at in (0, 1))
        assert (first["y"] == second["y"]) == (width == 1280)
        cloth = tab.locator(".cloth").bounding_box()
        for face in tab.locator(".cloth img").all():
            box = face.bounding_box()
            assert cloth["x"] <= box["x"] < box["x"] + box["width"] <= cloth["x"] + cloth["width"]
        assert complaints == []
        assert all(url.startswith((tmp_path / "site").as_uri()) for url in asked)
        tab.close()


def test_nothing_of_a_deck_becomes_script_or_a_fetch(exported, write_deck, tmp_path):
    typed = '<script>x()</script>"><img src=x onerror=x()>'
    folder = write_deck(
        {"name": "<b onclick=x()>", "text": typed},
        layout="text",
        name=typed,
        version="</title>",
        description=typed,
        rulebook=["lore.md"],
    )
    away = "http://127.0.0.1:9"
    (folder / "lore.md").write_text("# Lore\n\n[Press](javascript:x())\n\n![Sign](sign.svg)\n", "utf-8")
    (folder / "sign.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><script>x()</script><circle r="9"/></svg>'
    )
    (folder / "templates").mkdir()
    (folder / "templates" / "rulebook.html").write_text(
        f"""{{% for section in sections %}}{{{{ section.body }}}}{{% endfor %}}
        <script src="{away}/a.js"></script>
        <style>@import "{away}/a.css";</style><link rel="stylesheet" href="{away}/a.css">
        <p onclick="x()" style="background: url({away}/a.png)" id="top">Kept words</p>
        <img src="{away}/a.png"><img src="//127.0.0.1:9/a.png"><img src="../../outside.png">
        <img src="data:image/svg+xml,<svg onload='x()'/>"><img src="drawing:icon/0/x"><img src="face:99">
        <iframe src="{away}"></iframe><svg onload="x()"></svg><form action="{away}"><button>Go</button></form>
        <table background="{away}/a.png"><tr><td><a href=" jAva&#9;script:x()" ping="{away}">Link</a></table>
        <meta http-equiv="refresh" content="0; url={away}"><base href="{away}"><!-- </div><script> -->"""
    )
    paper.save_art(tmp_path / "outside.png")
    page, said = exported(folder)
    site, rules = tmp_path / "site", page.get_element_by_id("rules")
    assert "127.0.0.1" not in (site / "index.html").read_text("utf-8") + (site / "style.css").read_text(
        "utf-8"
    )
    assert page.xpath("//script | //style | //svg | //@*[starts-with(name(), 'on')]") == []
    assert {each.tag for each in rules.iter()} == {"div", "p", "a", "img", "table", "tbody", "tr", "td"}
    assert (rules.xpath(".//@href"), rules.xpath(".//img/@alt")) == ([], ["Sign"])
    assert {file.suffix for file in site.glob("*/*")} == {".webp", ".ttf"}
    assert words(page.find(".//h1")) == words(page.find(".//title")) == typed
    assert "Kept words" in words(rules)
    assert "rulebook.html:2: warning[left-out] A <script> was left out" in said


def test_components_own_backs_and_icons_with_their_credit(exported, write_deck):
    folder = write_deck(
        {"name": "Capital of Benin?", "type": "quiz", "back": "Porto-Novo", "text": "Win a {gem}."},
        {"name": "Penny", "type": "coin", "copies": 3},
        types=["quiz", "coin"],
        layout="text",
        icons="set.json",
        components={"Coins": {"where": {"type": "coin"}, "card_size": "20mm", "shape": "circle"}},
    )
    (folder / "set.json").write_text(
        '{"prefix": "game-icons", "icons": {"gem": {"body": "<path d=\'M0 0h9v9z\'/>"}}, "info": {"name": '
        '"Game Icons", "author": {"name": "Lorc"}, "license": {"title": "CC BY 3.0", "spdx": "CC-BY-3.0"}}}'
    )
    page, _ = exported(folder)
    assert words(page.find_class("facts")[0]) == "1 card and 3 tokens"
    assert page.xpath("//article//img/@alt") == [
        "The face of Capital of Benin?",
        "gem",
        "The back of Capital of Benin?",
        "The face of Penny",
    ]
    assert "CC BY 3.0" in words(page.find(".//footer"))


def test_a_new_export_removes_the_old_pictures_and_nothing_else(exported, write_deck, tmp_path):
    exported(write_deck("Clay", "Sand", layout="text"))
    pictures = tmp_path / "site" / "pictures"
    for mine in (pictures / "mine.png", tmp_path / "keep.txt"):
        mine.write_text("mine")
    with (tmp_path / "site" / ".cardforge-export-page").open("a") as listed:
        listed.write("\n../keep.txt\npictures/../../keep.txt")
    exported(write_deck("Clay", layout="text"))
    assert {"01-clay.webp", "mine.png"} <= {file.name for file in pictures.iterdir()}
    assert not list(pictures.glob("*sand*"))
    assert (tmp_path / "keep.txt").exists()


def test_it_replaces_no_file_of_the_designers_own_site(cardforge, write_deck, tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "index.html").write_text("mine")
    result = cardforge("export", write_deck("Clay", layout="text"), "--for", "page", "-o", "site")
    assert (result.exit_code, "already has index.html" in result.stderr) == (1, True)
    assert {file.name: file.read_text() for file in (tmp_path / "site").iterdir()} == {"index.html": "mine"}


def test_another_export_leaves_the_page_and_a_page_with_no_rules_says_so(
    exported, cardforge, write_deck, tmp_path
):
    _, said = exported(deck := write_deck("Clay", layout="text"))
    assert "warning[no-rules] Players get no rules" in said
    assert cardforge("export", deck, "-o", "site").exit_code == 0
    exported(deck)
    assert {"index.html", "01-clay.png"} <= {file.name for file in (tmp_path / "site").iterdir()}
    assert "names a folder" in cardforge("export", deck, "--for", "pnp", "-o", "all.zip").stderr


def test_a_broken_chapter_stops_it(refused, write_deck):
    folder = write_deck("Clay", layout="text", rulebook=["lore.md"])
    (folder / "lore.md").write_text("# Lore\n\n![](gone.png)\n")
    assert "lore.md:3: error[missing-art]" in refused("export", folder, "--for", "page")
    assert "--proof does nothing" in refused("export", folder, "--for", "page", "--proof", status=2)
