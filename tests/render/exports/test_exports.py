import csv
import io
import json
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pikepdf
import pytest
from PIL import Image, ImageChops, ImageCms

from cardforge.render.exports.cmyk import separate
from tests.render import paper

PROFILE = next(Path("/usr/share/color/icc").rglob("default_cmyk.icc"), None)
needs_profile = pytest.mark.skipif(not PROFILE, reason="needs Ghostscript's CMYK profile")
ORC = {"name": "Orc", "type": "veve", "copies": 2, "growth": 8, "health": "1D8", "text": "Hold the line."}


@pytest.fixture
def exported(cardforge, tmp_path):
    def run(deck, vendor, *options):
        result = cardforge("export", deck, "--for", vendor, "-o", vendor, *options)
        assert result.exit_code == 0, result.stderr
        return tmp_path / vendor

    return run


def quantities(folder):
    return list(csv.DictReader(io.StringIO((folder / "quantities.csv").read_text(encoding="utf-8-sig"))))


def images(path):
    with pikepdf.open(path) as pdf:
        return [
            np.asarray(pikepdf.PdfImage(page.Resources.XObject.Face).as_pil_image()) for page in pdf.pages
        ]


@pytest.mark.parametrize(
    ("vendor", "size"),
    [("png", (750, 1050)), ("gamecrafter", (825, 1125)), ("makeplayingcards", (822, 1122))],
)
def test_one_picture_for_each_design_and_the_back_with_size_and_dpi(write_deck, exported, vendor, size):
    folder = exported(write_deck(ORC, "Elf", {"name": "Imp", "copies": 0}), vendor)
    assert sorted(file.name for file in folder.glob("*.png")) == ["01-orc.png", "02-elf.png", "back.png"]
    for file in folder.glob("*.png"):
        with Image.open(file) as image:
            assert (image.size, image.mode) == (size, "RGB")
            assert image.info["dpi"] == pytest.approx((300, 300), abs=0.01)
    assert quantities(folder)[0] == {"file": "01-orc.png", "name": "Orc", "quantity": "2"}


def test_bleed_is_drawn_around_the_card_and_not_made_by_rescaling(write_deck, exported):
    deck = write_deck(ORC)
    trimmed = Image.open(exported(deck, "png") / "01-orc.png")
    bled = Image.open(exported(deck, "makeplayingcards") / "01-orc.png")
    assert paper.mean(ImageChops.difference(trimmed, bled.crop((36, 36, 786, 1086)))).mean() < 1
    assert max(max(bled.getpixel(corner)) for corner in ((0, 0), (821, 1121))) < 90


def test_no_two_names_share_a_file_and_windows_takes_them_all(exported, tmp_path):
    names = ["Orc", "orc", "Ørc?", "CON", "a/b\\c:*", "../up", "back", "=1+1", "Дракон", "Тигр", "?!"]
    with (tmp_path / "cards.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["Name"], *([name] for name in names)])
    folder = exported("cards.csv", "png")
    rows = quantities(folder)
    assert len({file.name.casefold() for file in folder.glob("*.png")}) == len(names) + 1
    assert all(
        re.fullmatch(r"\d\d-[\w-]+\.png", row["file"]) and (folder / row["file"]).exists() for row in rows
    )
    assert [row["name"] for row in rows] == [name.replace("=", "'=") for name in names]


def test_a_new_export_removes_the_last_ones_files_and_no_others(write_deck, exported):
    folder = exported(write_deck("Elf", ORC), "png", "--proof")
    (folder / "mine.png").write_text("mine")
    exported(write_deck(ORC), "png")
    assert {file.name for file in folder.glob("*.p*")} == {"01-orc.png", "back.png", "mine.png"}


def test_an_export_never_replaces_the_decks_own_back(write_deck, cardforge):
    deck = write_deck(ORC, back="back.png")
    paper.save_art(deck / "back.png")
    assert "overwrites-source" in cardforge("export", deck, "-o", deck).stderr
    assert Image.open(deck / "back.png").size == (900, 1200)


@pytest.mark.parametrize("keys", [{"total": 3}, {"required_copies": {"veve": 1}}])
def test_a_wrong_count_stops_an_export_but_not_a_print(write_deck, refused, printed, keys):
    deck = write_deck(ORC, **keys)
    assert "-mismatch]" in refused("export", deck, "--for", "gamecrafter")
    assert len(paper.placed(printed(deck))) == 2


def test_the_proof_has_the_lines_and_the_default_card_keeps_inside_them(write_deck, exported):
    folder = exported(write_deck(ORC, copyright="© Us"), "gamecrafter", "--proof")
    assert paper.page_sizes(folder / "proof.pdf") == [(198, 270)] * 2
    proof = paper.picture(folder / "proof.pdf", dpi=720)
    assert proof.getpixel((90, 1400)) == (255, 0, 0)
    assert (0, 89, 255) in {proof.getpixel((180, y)) for y in range(1400, 1450)}
    assert max(Image.open(folder / "01-orc.png").getpixel((37, 600))) < 90
    for _, _, (left, top, right, low) in paper.letters(folder / "proof.pdf"):
        assert min(left, top) >= 18 and right <= 180 and low <= 252


def test_a_printer_gets_warnings_for_soft_art_and_words_near_the_cut(write_deck, cardforge):
    deck = write_deck({"name": "Orc", "art": "a.png"})
    paper.save_art(deck / "a.png", (625, 875))
    (deck / "templates").mkdir()
    (deck / "templates/card.html").write_text('{{ card.name }}<img src="{{ art }}" style="width: 2.5in">')
    said = cardforge("export", deck, "--for", "gamecrafter").stderr
    assert "warning[unsafe-margin] Text on Orc" in said and "only 250 dpi" in said
    assert "warning" not in cardforge("export", deck, "--for", "png").stderr


def test_drivethru_is_flat_cmyk_with_the_back_before_each_front(write_deck, exported):
    path = exported(write_deck(ORC, "Elf"), "drivethru") / "drivethru.pdf"
    with pikepdf.open(path) as pdf:
        assert not pdf.check_pdf_syntax()
        assert (pdf.pdf_version, pdf.docinfo.GTS_PDFXVersion) == ("1.4", "PDF/X-1a:2003")
        assert pdf.docinfo.Trapped == "/False" and pdf.Root.OutputIntents[0].S == "/GTS_PDFX"
        assert "/ID" in pdf.trailer
        for page in pdf.pages:
            assert (list(page.MediaBox), list(page.TrimBox)) == ([0, 0, 198, 270], [9, 9, 189, 261])
            assert [str(step.operator) for step in pikepdf.parse_content_stream(page)] == ["cm", "Do"]
            face = page.Resources.XObject.Face
            assert face.ColorSpace == "/DeviceCMYK" and "/SMask" not in face and face.Width / 2.75 >= 300
    inks = images(path)
    assert [next(at for at, other in enumerate(inks) if (other == it).all()) for it in inks] == [
        0,
        1,
        0,
        1,
        0,
        5,
    ]
    assert np.abs(inks[0].astype(int) - inks[0][::-1, ::-1]).mean() < 3


@pytest.mark.parametrize("icc", [False, pytest.param(True, marks=needs_profile)])
def test_drivethru_keeps_to_the_ink_limit_and_black_text_is_black_ink_alone(write_deck, exported, icc):
    folder = exported(write_deck({**ORC, "copies": 1}), "drivethru", *(("--icc", PROFILE) if icc else ()))
    front = images(folder / "drivethru.pdf")[1]
    assert 150 < front.sum(axis=2).max() / 2.55 <= 240
    rules = front[1130:1250, 200:900].reshape(-1, 4)
    letters = rules[rules[:, 3] > 250]
    assert len(letters) > 500 and letters[:, :3].max() <= 2
    if shutil.which("gs"):
        command = [
            "gs",
            "-q",
            "-sDEVICE=tiff32nc",
            "-r100",
            "-o",
            folder / "%d.tif",
            folder / "drivethru.pdf",
        ]
        subprocess.run(command, check=True)
        assert 150 < np.asarray(Image.open(folder / "2.tif")).sum(axis=2).max() / 2.55 <= 240


def test_the_built_in_conversion_leaves_white_bare_and_never_passes_the_limit():
    colors = np.random.default_rng(1).integers(0, 256, (200, 200, 3), dtype=np.uint8)
    colors[0, :2] = (255, 255, 255), (0, 0, 0)
    inks = np.asarray(separate(image := Image.fromarray(colors), image, None))
    assert inks[0, 0].tolist() == [0, 0, 0, 0] and inks[0, 1, 3] > 240
    assert inks.sum(axis=2).max() / 2.55 <= 240


@needs_profile
def test_the_built_in_conversion_looks_right_through_a_real_profile(write_deck, exported):
    face = Image.open(exported(write_deck({"name": "Oak", "type": "exemplar"}), "png") / "01-oak.png")
    srgb, flags = ImageCms.createProfile("sRGB"), ImageCms.Flags.BLACKPOINTCOMPENSATION
    seen = ImageCms.buildTransform(str(PROFILE), srgb, "CMYK", "RGB", 1, flags).apply(
        separate(face, face, None)
    )
    assert paper.mean(ImageChops.difference(face, seen)).mean() < 9


def test_a_profile_must_be_for_cmyk_and_for_drivethru(write_deck, refused, tmp_path):
    (tmp_path / "rgb.icc").write_bytes(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    assert "bad-profile" in refused("export", write_deck(ORC), "--for", "drivethru", "--icc", "rgb.icc")
    assert "--for drivethru" in refused("export", "deck", "--icc", "rgb.icc", status=2)


def test_tabletop_simulator_deals_each_copy_from_the_right_cell(write_deck, exported):
    hues = [(number * 6, 255 - number * 6, 90) for number in range(37)]
    deck = write_deck(
        *({"name": f"C{at}", "copies": 1 + at % 2, "text": str(hue)} for at, hue in enumerate(hues))
    )
    (deck / "templates").mkdir()
    (deck / "templates/card.html").write_text(
        '<div class="bleed" style="background: rgb{{ card.text }}"></div>'
    )
    folder = exported(deck, "tts", "--base-url", "https://example.com/cards")
    (pile,) = json.loads((folder / "test-deck.json").read_text())["ObjectStates"]
    assert pile["Name"] == "Deck" and "Transform" in pile and len(pile["CustomDeck"]) == 2
    assert (
        pile["DeckIDs"] == [card["CardID"] for card in pile["ContainedObjects"]]
        and len(pile["DeckIDs"]) == 55
    )
    for key, sheet in pile["CustomDeck"].items():
        assert re.fullmatch(r"https://example.com/cards/faces-\w{12}.png", sheet["FaceURL"])
        assert (folder / sheet["BackURL"].rpartition("/")[2]).exists()
        assert (sheet["BackIsHidden"], sheet["UniqueBack"]) == (True, False)
        image, across, down = (
            Image.open(folder / sheet["FaceURL"].rpartition("/")[2]),
            sheet["NumWidth"],
            sheet["NumHeight"],
        )
        assert max(image.size) <= 4096 and across <= 10 and down <= 7
        assert image.width % across == image.height % down == 0
        wide, tall = image.width // across, image.height // down
        for card in (card for card in pile["ContainedObjects"] if card["CardID"] // 100 == int(key)):
            row, column = divmod(card["CardID"] % 100, across)
            cell = image.crop((column * wide, row * tall, (column + 1) * wide, (row + 1) * tall))
            assert cell.getcolors() == [(wide * tall, hues[int(card["Nickname"][1:])])]


def test_a_single_card_is_a_card_and_a_new_picture_has_a_new_name(write_deck, exported):
    urls = []
    for name in ("Orc", "Elf"):
        (card,) = json.loads((exported(write_deck(name), "tts") / "test-deck.json").read_text())[
            "ObjectStates"
        ]
        assert (card["Name"], card["CardID"], card["Nickname"]) == ("Card", 100, name)
        urls.append(card["CustomDeck"]["1"]["FaceURL"])
    assert urls[0] != urls[1] and urls[0].startswith("file://")
