import pytest

from cardforge import print_deck
from tests.render.boxes import seen


@pytest.fixture(scope="module")
def boxed(tmp_path_factory):
    """Print a card for each name in `cases`, from its layout and its cells, and give it under that name.

    One run is far quicker than a run for each.
    """

    def run(cases, folder=None, *, bleed=0, card_size="60x80mm", **keys):
        folder = folder or tmp_path_factory.mktemp("boxed")
        lines = ["name: Test", f"card_size: {card_size}", "types: [ship, boat]"]
        lines += [*(f"{key}: {value}" for key, value in keys.items()), "layouts:"]
        lines += [f"  l{at}: {layout}" for at, (layout, _) in enumerate(cases.values())]
        lines += ["cards:"]
        for at, (_, cells) in enumerate(cases.values()):
            lines += [f"  - {{name: Card {at}, type: ship, layout: l{at}, {cells}}}"]
        (folder / "deck.yaml").write_text("\n".join(lines), "utf-8")
        print_deck(folder, folder / "cards.pdf", paper="a4", bleed=f"{bleed}mm")
        return dict(zip(cases, seen.cards(folder / "cards.pdf", bleed), strict=True))

    return run
