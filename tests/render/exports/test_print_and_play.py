"""export --for pnp, and exports of a deck list."""

import json
import re
import zipfile

import pikepdf
import pytest

from cardforge.model.vendors import VENDORS
from cardforge.sources.read.reader import read_deck
from tests.render import paper
from tests.render.exports.test_exports import quantities


def export(cardforge, folder, *words):
    result = cardforge("export", *words, "-o", folder)
    assert result.exit_code == 0, result.stderr
    for archive in folder.glob("*.zip"):
        with zipfile.ZipFile(archive) as packed:
            packed.extractall(folder / "unpacked")
    return folder


def said(path):
    return " ".join(paper.text(path).split())


def test_the_download_is_whole_and_its_instructions_are_true(cardforge, write_deck, tmp_path):
    deck = write_deck(
        *(
            {"name": f"Being {n}", "type": "exemplar", "kind": f"K{n}", "growth": n, "copies": 5}
            for n in (1, 2)
        ),
        {"name": "Penny", "type": "coin", "copies": 3},
        {"name": "Unreleased", "copies": 0},
        types=["coin"],
        layout="text",
        version="0.7b",
        games={"plant": {}},
        components={"Coins": {"where": {"type": "coin"}, "card_size": "20mm", "shape": "circle"}},
    )
    files = export(cardforge, tmp_path / "pnp", deck, "--for", "pnp") / "unpacked"
    kinds = ("cards-{}", "cards-{}-low-ink", "rules-{}", "player-aid-{}")
    papered = {f"{kind.format(size)}.pdf": size for kind in kinds for size in ("letter", "a4")}
    assert {file.name for file in files.iterdir()} == {"cover.pdf", "cutting-instructions.pdf", *papered}
    assert "10 cards and 3 tokens" in said(files / "cover.pdf")
    assert "Version 0.7b" in said(files / "cover.pdf")
    instructions = said(files / "cutting-instructions.pdf")
    for name, size in papered.items():
        pages = paper.page_sizes(files / name)
        assert f"{name} {len(pages)} page" in instructions
        assert {round(min(page)) for page in pages} == {612 if size == "letter" else 595}
        with pikepdf.open(files / name) as pdf:
            streams = [it for it in pdf.objects if isinstance(it, pikepdf.Stream) and "/Width" not in it]
            assert not pdf.attachments
            assert not any(b"Unreleased" in stream.read_bytes() for stream in streams)
    for words in ("Take 3 sheets", "round pieces", "Or skip the backs", "D20"):
        assert words in instructions
    assert "10 cards 2.5 × 3.5 in (63.5 × 88.9 mm) 1 to 4 1 to 4" in instructions
    assert re.search("3 tokens ?: Coins Round, [^)]*20 mm\\) 5 to 6 5 to 6", instructions)
    assert [page.count("Being") for page in paper.texts(files / "cards-a4.pdf")] == [9, 0, 1, 0, 0, 0]
    inks = [sum(paper.mean(paper.picture(files / f"cards-a4{end}.pdf", 1))) for end in ("", "-low-ink")]
    assert inks[0] < inks[1]


def test_the_same_deck_gives_the_same_bytes_whatever_is_cached(cardforge, write_deck, tmp_path, monkeypatch):
    deck = write_deck({"name": "Quiz", "back": "Answer"}, "Jinx", layout="text")
    # A deck with templates has all pages filled in the sandbox, ours too.
    (deck / "templates").mkdir()
    assert cardforge("print", deck, "--only", "Jinx").exit_code == 0
    first = export(cardforge, tmp_path / "first", deck, "--for", "pnp")
    monkeypatch.setenv("CARDFORGE_CACHE", str(tmp_path / "empty"))
    second = export(cardforge, tmp_path / "second", deck, "--for", "pnp")
    assert len({(folder / "deck-print-and-play.zip").read_bytes() for folder in (first, second)}) == 1
    instructions = said(first / "unpacked" / "cutting-instructions.pdf")
    assert "Do not skip the backs" in instructions
    assert "player aid" not in instructions.lower()


def test_tokens_with_another_side_need_their_backs(cardforge, write_deck, tmp_path):
    coins = {"Coins": {"where": {"name": "Coin"}, "card_size": "20x20mm", "shape": "circle", "back": "Spent"}}
    folder = export(
        cardforge,
        tmp_path / "out",
        write_deck("Clay", "Coin", layout="text", components=coins),
        "--for",
        "pnp",
    )
    assert "Do not skip the backs of the tokens" in said(folder / "unpacked" / "cutting-instructions.pdf")


@pytest.fixture
def pool(write_deck, tmp_path):
    (tmp_path / "mixed.txt").write_text("2 Clay\n1 Iron\n")
    north = write_deck("Clay", "Sand", folder="north", layout="text", list_rules={"copies": 2})
    south = write_deck(
        {"name": "Iron", "text": "Take a {nail}."}, folder="south", layout="plain", icons="icons"
    )
    (south / "icons").mkdir()
    paper.save_art(south / "icons" / "nail.png", (40, 40))
    return north, south, "--pool", "--list", "mixed.txt"


@pytest.mark.parametrize("vendor", VENDORS)
def test_every_export_takes_a_list_from_a_pool(vendor, pool, cardforge, tmp_path):
    folder = export(cardforge, tmp_path / "out", *pool, "--for", vendor)
    if vendor == "page":
        cards = read_deck(folder / "mixed.txt").cards
        assert {card.name: card.copies for card in cards} == {"Clay": 2, "Iron": 1}
        assert 'alt="nail"' in (folder / "index.html").read_text("utf-8")
    elif vendor == "pnp":
        assert re.findall("Clay|Sand|Iron", said(folder / "unpacked" / "cards-a4.pdf")) == [
            "Clay",
            "Clay",
            "Iron",
        ]
    elif vendor == "tts":
        [saved] = json.loads(next(folder.glob("*.json")).read_text("utf-8"))["ObjectStates"]
        assert [card["Nickname"] for card in saved["ContainedObjects"]] == ["Clay", "Clay", "Iron"]
    elif vendor == "drivethru":
        assert len(paper.page_sizes(folder / "drivethru.pdf")) == 6
    else:
        assert {row["name"]: row["quantity"] for row in quantities(folder)} == {"Clay": "2", "Iron": "1"}


def test_one_deck_takes_a_list_and_an_illegal_one_is_refused(pool, cardforge, refused, tmp_path):
    (tmp_path / "mixed.txt").write_text("2 Sand\n")
    assert cardforge("export", pool[0], "--list", "mixed.txt").exit_code == 0
    assert [row["quantity"] for row in quantities(tmp_path / "output" / "mixed" / "png")] == ["2"]
    (tmp_path / "mixed.txt").write_text("1 Iron\n3 Clay\n")
    assert "mixed.txt:2: error" in refused("export", *pool)
    assert "--pool" in refused("export", *pool[:2], status=2)


@pytest.mark.parametrize("vendor", ["page", "pnp"])
def test_a_lists_rules_draw_each_card_as_its_own_deck_does_and_may_show_one_left_out(
    vendor, write_deck, cardforge, tmp_path
):
    north = write_deck("Clay", "Sand", folder="north", rulebook=["story.md", "cards"])
    (north / "story.md").write_text('# Story\n\n{{ card("Sand") }}\n')
    south = write_deck("Iron", folder="south", copyright="South Games")
    (tmp_path / "mixed.txt").write_text("1 Clay\n1 Iron\n")
    folder = export(
        cardforge, tmp_path / "out", north, south, "--pool", "--list", "mixed.txt", "--for", vendor
    )
    if vendor == "pnp":
        rules = said(folder / "unpacked" / "rules-a4.pdf")
        assert "South Games" in rules and "Sand" in rules
    else:
        assert 'alt="Sand"' in (folder / "index.html").read_text("utf-8")
