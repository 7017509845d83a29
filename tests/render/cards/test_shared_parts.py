"""Faces that share their parts must look, and be reported, as they would on pages of their own."""

from random import Random

import numpy as np
import pytest

from cardforge.render.cards import faces
from tests.render import paper

WORDS = "draw **two** cards *and* gain {attack} {health} until the end of Ǫlóyè's turn, 2D6 שלום 世界"
GRADIENT = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><linearGradient id="g">
<stop stop-color="red"/><stop offset="1" stop-color="blue" stop-opacity=".5"/></linearGradient>
<circle cx="5" cy="5" r="5" fill="url(#g)"/></svg>"""
BOXES = [
    {"fill": "gold to brown"},
    {"image": "{{ art }}", "x": "3mm", "y": "{{ growth }} * 1mm", "height": "40%", "shape": "circle"},
    {"fill": "transparent to black", "y": "50%", "opacity": "60%"},
    {"text": "{{ name }}", "x": "4mm", "width": "7mm", "rotate": 90, "outline": "1pt white"},
    {"icon": "heart", "repeat": "{{ growth }}", "x": "20%", "y": "5mm", "width": "60%", "height": "8mm"},
    {"text": "{{ text }}", "x": "12mm", "y": "20%", "width": "70%", "height": "70%", "valign": "bottom"},
    {"text": "Set one", "y": "90%", "align": "center", "valign": "middle", "fill": "white 50%"},
]


def varied(seed, number=9):
    luck = Random(seed)

    def words(most):
        return " ".join(luck.choices(WORDS.split(), k=luck.randint(1, most)))

    choices = {
        "kind": ["Tree", "עץ"],
        "growth": [1, 12],
        "ubiquity": [3],
        "health": ["2D8+1"],
        "attack": ["1D4"],
        "text": [words(3), words(20), words(70), "W" * 45],
        "flavor": [words(6)],
        "art": ["photo.png", "gradient.svg"],
        "art_fit": ["cover", "fit", "full"],
        "artist": ["Bo"],
    }
    return [
        {
            "name": f"{luck.choice(['Oak', 'The Long Warden of Salt', 'אלון'])} {at}",
            "type": luck.choice(["exemplar", "enhance", "material", "veve"]),
            **{key: luck.choice(values) for key, values in choices.items() if luck.random() < 0.6},
        }
        for at in range(number)
    ]


@pytest.mark.parametrize(
    ("seed", "layout", "options"),
    [
        (1, "ornate", ["--backs", "long-edge"]),
        (2, "ornate", ["--bleed", "3mm", "--low-ink", "--card-size", "120x70mm"]),
        (3, "plain", []),
        (4, "mine", ["--bleed", "2mm"]),
    ],
)
def test_sharing_changes_nothing(seed, layout, options, write_deck, cardforge, tmp_path, monkeypatch):
    deck = write_deck(*varied(seed), layout=layout, layouts={"mine": {"boxes": BOXES}})
    paper.save_art(deck / "photo.png", (300, 200), right="green")
    (deck / "gradient.svg").write_text(GRADIENT)
    said = {}
    for way in ("shared", "whole"):
        monkeypatch.setenv("CARDFORGE_CACHE", str(tmp_path / way))
        result = cardforge("print", deck, "-o", f"{way}.pdf", *options)
        assert result.exit_code == 0, result.stderr
        said[way] = result.stderr
        monkeypatch.setattr(faces, "_made_of", lambda *_: "own templates")
    shared, whole = tmp_path / "shared.pdf", tmp_path / "whole.pdf"
    assert said["shared"] == said["whole"]
    assert paper.texts(shared) == paper.texts(whole)
    for page in range(len(paper.texts(whole))):
        one, other = (np.asarray(paper.picture(pdf, page, 100), dtype=int) for pdf in (shared, whole))
        assert (abs(one - other) > 40).mean() < 1e-5
