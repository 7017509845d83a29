"""Where the bundled files lie: inside the package in a wheel, and beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
_HOME = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

CARDS = _HOME / "cards"
EXAMPLES = _HOME / "examples"
TEMPLATES = _HOME / "templates"


def decks_under(folder: Path) -> list[Path]:
    """The folders directly under `folder` that hold a deck.yaml, by name."""
    return sorted(file.parent for file in folder.glob("*/deck.yaml"))
