"""new: a small deck to start from."""

import os
import re
from pathlib import Path

from cardforge.games import registry
from cardforge.model.findings import misuse
from cardforge.sources.files import DECK_FILE
from cardforge.sources.write.deck_files import refuse_overwriting_deck
from cardforge.sources.write.formats import SCHEMA_FILE, SCHEMA_LINE, inline_yaml
from cardforge.sources.write.schema import schema_text
from cardforge.system import atomic, bundled


def new_deck(folder: Path, game: str | None = None) -> Path:
    starter = bundled.TEMPLATES / "new" / DECK_FILE
    if game and game.lower() != "none":
        spec = registry.find(game)
        if spec.starter is None:
            remedy = f"leave out --game, then add {spec.name} under games: in the new deck"
            raise misuse("unknown-game", f"{spec.title} has no starter deck.", remedy)
        starter = spec.starter
    words = re.sub(r"[-_\s]+", " ", Path(os.path.abspath(folder)).name).strip() or "My Deck"
    name = " ".join(word[:1].upper() + word[1:] for word in words.split())
    line = f"name: {inline_yaml(name.encode(errors='replace').decode(), in_brackets=False)}"
    text = re.sub(r"(?m)^name:.*$", lambda _: line, starter.read_text("utf-8"), count=1)
    refuse_overwriting_deck(folder)
    with atomic.filling(folder) as staged:
        (staged / DECK_FILE).write_text(SCHEMA_LINE + text.removeprefix(SCHEMA_LINE), "utf-8")
        (staged / SCHEMA_FILE).write_text(schema_text(), "utf-8")
    return folder / DECK_FILE
