"""new: a small deck to start from."""

import os
import re
import shutil
from pathlib import Path

from cardforge.games import registry
from cardforge.model.findings import misuse
from cardforge.model.wording import capital, suggestion
from cardforge.sources.files import DECK_FILE
from cardforge.sources.read.reader import read_deck
from cardforge.sources.write.deck_files import refuse_overwriting_deck, refuse_overwriting_files
from cardforge.sources.write.formats import SCHEMA_FILE, SCHEMA_LINE, inline_yaml
from cardforge.sources.write.schema import schema_text
from cardforge.system import atomic, bundled

#: For each kind of game, the example whose rules and cards a new deck starts from.
KINDS = {
    "trick-taking": "spades", "shedding": "last-card", "drafting": "night-market",
    "deck-building": "freehold", "betting": "bluff", "duel": "duel", "cooperative": "lanterns",
}  # fmt: skip


def _starter(game: str) -> tuple[Path, list[Path]]:
    """The deck file, and the files that go with it."""
    known = registry.games()
    if game.lower() == "none":
        return bundled.TEMPLATES / "new" / DECK_FILE, []
    if game.lower() in KINDS and game not in known:
        folder = bundled.EXAMPLES / KINDS[game.lower()]
        return folder / DECK_FILE, [file for file in folder.iterdir() if file.suffix in (".rules", ".csv")]
    if (spec := known.get(game) or known.get(game.lower())) is None:
        close = suggestion(game, [*known, *KINDS])
        remedy = f"{close} (a game from a plugin needs installing, or --plugin FILE.py)"
        raise misuse("unknown-game", f'There is no game named "{game}".', remedy)
    if spec.starter is None:
        remedy = f"leave out --game, then add {spec.name} under games: in the new deck"
        raise misuse("unknown-game", f"{spec.title} has no starter deck.", remedy)
    return spec.starter, []


def new_deck(folder: Path, game: str | None = None) -> Path:
    starter, others = _starter(game or "none")
    words = re.sub(r"[-_\s]+", " ", Path(os.path.abspath(folder)).name).strip() or "My Deck"
    name = " ".join(capital(word) for word in words.split())
    line = f"name: {inline_yaml(name.encode(errors='replace').decode(), in_brackets=False)}"
    text = re.sub(r"(?m)^name:.*$", lambda _: line, starter.read_text("utf-8"), count=1)
    refuse_overwriting_deck(folder)
    refuse_overwriting_files(folder, {Path(file.name): file for file in others})
    with atomic.filling(folder) as staged:
        (staged / DECK_FILE).write_text(SCHEMA_LINE + text.removeprefix(SCHEMA_LINE), "utf-8")
        for file in others:
            shutil.copyfile(file, staged / file.name)
        deck = read_deck(staged / DECK_FILE) if others else None
        (staged / SCHEMA_FILE).write_text(schema_text(deck), "utf-8")
    return folder / DECK_FILE
