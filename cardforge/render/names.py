"""Names without case or accents, for comparing them and for file names."""

import re
import unicodedata


def plain_words(text: str) -> list[str]:
    """The words, without case or accents."""
    letters = (mark for mark in unicodedata.normalize("NFD", text) if not unicodedata.combining(mark))
    return re.findall(r"\w+", "".join(letters).casefold())


def file_stem(name: str) -> str:
    """Words and hyphens only, and short enough for any file system."""
    words = unicodedata.normalize("NFC", "-".join(plain_words(re.sub("['’]", "", name))))
    return words[:48].strip("-") or "card"
