"""A deck's own keywords, which play as what its glossary says that they mean."""

import re
from collections.abc import Mapping

from cardforge.model.cards import folded

MARKS = re.compile(r"\*\*?|__|</?(?:b|i|u|em|strong)>")
_AMOUNT = r"[+-]?\d[\dDd+-]*"


def meanings(text: str, glossary: Mapping[str, str]) -> tuple[str, ...]:
    """For "Taunt, Armour 2." the two sentences, or none if the text is not made of keywords.

    A keyword before a colon opens the sentence after it, as in "Last Breath: Deal 2 damage."
    """
    known = {
        folded(re.sub(r" [XN]$", "", term.strip(" .:"))): (term, said) for term, said in glossary.items()
    }
    text = MARKS.sub("", text).strip()
    name, colon, rest = re.split(r"(: | ?— ?|$)", text, maxsplit=1)
    if colon and folded(name) in known:
        opening = known[folded(name)][1].rstrip(" .,:…")
        return (f"{opening}, {rest}",) if "," not in opening else ()
    found = []
    for part in re.split(r"[,;]|\.(?: |$)", re.sub(r"\([^()]*\)", "", text)):
        word, amount, *_ = (*re.split(rf" ({_AMOUNT})$", part.strip()), "")
        if not word:
            continue
        term, said = known.get(folded(word), ("", ""))
        letter = re.search(r" ([XN])$", term.strip(" .:"))
        if not term or bool(letter) != bool(amount):
            return ()
        found.append(re.sub(rf"\b{letter[1]}\b", amount, said) if letter else said)
    return tuple(found)
