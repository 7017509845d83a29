import re
from pathlib import Path

import yaml

from cardforge import lint_deck, playtest_deck

DOCS = Path(__file__).resolve().parents[2] / "docs"


def blocks(page, kind):
    return re.findall(rf"(?s)```{kind}\n(.*?)```", (DOCS / page).read_text("utf-8"))


def written(folder, name, deck, page):
    (folder / "deck.yaml").write_text(deck, "utf-8")
    (folder / f"{name}.rules").write_text("\n".join(blocks(page, "rules")), "utf-8")
    assert lint_deck(folder) == []
    return playtest_deck(folder, players=3, bots=["random"], games=100, jobs=1)


def test_the_tutorials_game_plays(tmp_path):
    played = written(tmp_path, "tides", blocks("rules.md", "yaml")[0], "rules.md")
    assert (played["unfinished"], played["length"]["mean"], played["coverage"]["played"]) == (0, 5, 1)
    assert "warning" not in [finding["severity"] for finding in played["findings"]]


def test_every_sentence_of_the_reference_is_read_and_plays(tmp_path):
    abilities = blocks("rules-reference.md", "abilities")[0].splitlines()
    kinds, suits = ("creature", "spell", "gear"), ("Clubs", "Diamonds", "Hearts", "Spades")
    cards = [
        {"name": f"Card {n}", "type": kinds[n % 3], "rank": 1 + n % 13, "suit": suits[n % 4], "power": 2}
        for n in range(60)
    ]
    for card, ability in zip(cards, abilities, strict=False):
        card["abilities"] = [ability]
        # The page's rules announce and resolve only Spells, which do not stay in play.
        card["type"] = "spell" if ability.startswith(("On your turn", "In response")) else "creature"
    deck = yaml.safe_dump({"name": "All", "games": ["everything"], "cards": cards})
    played = written(tmp_path, "everything", deck, "rules-reference.md")
    assert played["coverage"]["played"] == len(abilities)
    assert played["unfinished"] < played["games"]
    assert not {"endless-loop", "overflow"} & {finding["code"] for finding in played["findings"]}
