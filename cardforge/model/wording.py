"""Small pieces of English that messages and pages share."""

from collections.abc import Iterable, Sequence

from cardforge.model.findings import Finding, nearest


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def capital(text: str) -> str:
    """Unlike str.capitalize, this leaves the rest as it is."""
    return text[:1].upper() + text[1:]


def label(key: str) -> str:
    """A key such as mana_cost, in words."""
    words = key.replace("_", " ")
    return words.upper() if words.lower() in ("hp", "mp", "xp", "vp", "ap") else capital(words)


def listing(items: Iterable[object], last: str = "and") -> str:
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def abridged(items: Iterable[object], most: int, last: str = "and") -> str:
    """A listing of the first few, and how many more there are."""
    every = list(items)
    return listing(every[:most] + [f"{len(every) - most:,} more"] * (len(every) > most), last)


def others_like(group: Sequence[Finding]) -> str:
    """What follows the first of a group of findings."""
    names = [each for each in dict.fromkeys(each.card for each in group[1:]) if each]
    return f"{len(group) - 1:,} more like it" + f", on {abridged(names, 6)}" * bool(names)


def shared_lines(told: Iterable[tuple[str, str]]) -> list[str]:
    """From names and what each says. Those that say the same share a line, and the silent get none."""
    holders: dict[str, dict[str, None]] = {}
    for name, words in told:
        holders.setdefault(words, {})[name] = None
    return [f"{', '.join(names)}: {words}" for words, names in holders.items() if words]


def span(numbers: Iterable[int]) -> str:
    """Player counts as a box would give them: "2 to 5", or "2 or 4"."""
    ordered = sorted(numbers)
    if len(ordered) > 2 and ordered[-1] - ordered[0] == len(ordered) - 1:
        return f"{ordered[0]} to {ordered[-1]}"
    return listing(ordered, "or")


def version_words(version: str | None) -> str:
    """A number gets "Version" before it, and words such as "Second edition" stand alone."""
    words = " ".join((version or "").split())
    return f"Version {words}" if words[:1].isdigit() else words


def percent(fraction: float) -> str:
    """A share, with decimals only where rounding would pass it off as never or always."""
    edge = min(abs(fraction), abs(1 - fraction))
    if edge == 0 or edge >= 0.0095:
        return f"{fraction:.0%}"
    if edge < 0.00005:
        return "under 0.01%" if fraction < 0.5 else "over 99.99%"
    return f"{fraction:.1%}" if edge >= 0.00095 else f"{fraction:.2%}"


def renaming(old: str, candidates: Sequence[str]) -> str | None:
    """The remedy for a card's name that is gone, given the names that it may have instead."""
    if len(candidates) == 1 and not nearest(old, candidates, 0.8):
        return f'it seems to have been renamed "{candidates[0]}"; if so, write that name here'
    if len(candidates) == 1:
        return f'did you mean "{candidates[0]}"?'
    names = abridged((f'"{name}"' for name in candidates), 4, "or")
    return f"if it was renamed, write its new name here: {names}" if names else None


def suggestion(word: str, choices: Iterable[str]) -> str:
    """The remedy for a word that is not among the choices."""
    known = list(choices)
    close = nearest(word, known)
    return f'did you mean "{close}"?' if close else f"use {listing(known, 'or')}"
