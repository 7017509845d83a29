"""Names without case or accents, for comparing them and for file names."""

import re
import unicodedata

from cardforge.model.cards import unaccented


def plain_words(text: str) -> list[str]:
    """The words, without case or accents."""
    return re.findall(r"\w+", unaccented(text).casefold())


def file_stem(name: str) -> str:
    """Words and hyphens only, and short enough for any file system."""
    words = unicodedata.normalize("NFC", "-".join(plain_words(re.sub("['’]", "", name))))
    return words[:48].strip("-") or "card"
