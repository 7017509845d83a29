"""The types of card that a spreadsheet brings: which are new, which look like typos, which are built in."""

from collections import Counter
from collections.abc import Mapping

from cardforge.model.cards import BUILT_IN_TYPES, folded
from cardforge.model.deck import Deck
from cardforge.model.findings import Place, Severity, nearest
from cardforge.model.wording import listing
from cardforge.sources.card_parser import renaming, type_of
from cardforge.sources.entries import Draft, Entry, Reading
from cardforge.sources.header_words import squeezed
from cardforge.sources.validation import quoted

# A typo is looked for among the commonest types only, which keeps the search linear.
_MOST_MODELS = 40


def deck_types(draft: Draft, deck: Deck, reading: Reading) -> tuple[str, ...]:
    """The declared types, and those that spreadsheets and JSON files bring."""
    declared = list(map(folded, deck.types))
    for index, name in enumerate(declared):
        if name in BUILT_IN_TYPES:
            _built_in(name, deck.origin.of("types", index), reading)
    if not draft.bare:
        return (*deck.types, *_included_types(draft, deck, reading))
    named = [(given, entry) for entry in draft.entries if (given := type_of(entry))]
    first, uses = dict(reversed(named)), Counter(name for name, _ in named)
    known = {*declared, *BUILT_IN_TYPES}
    new = [name for name in uses if name not in known]
    built_in = [name for name in uses if name in BUILT_IN_TYPES]
    models = [name for name, _ in uses.most_common(_MOST_MODELS)]
    own = False
    for name in new:
        close = nearest(name[:80], BUILT_IN_TYPES, 0.8) if built_in else None
        if close := close or _meant(name, models, uses, first):
            message = f"{quoted(_written(first[name]))} was read as a new type of card."
            place = first[name].origin.of("type")
            reading.add("warning", "unknown-type", message, f"did you mean {quoted(close)}?", place)
        else:
            own = True
    for name in built_in if own and not deck.games else ():
        if name not in declared:
            _built_in(name, first[name].origin.of("type"), reading)
    return (*deck.types, *new)


def _included_types(draft: Draft, deck: Deck, reading: Reading) -> list[str]:
    """One that is a slip away from a known type is left out, and so is an error on its cards."""
    known = {*map(folded, deck.types), *BUILT_IN_TYPES}
    first = {name: entry for entry in draft.entries if entry.loose and (name := type_of(entry))}
    models = [*map(folded, deck.types[:_MOST_MODELS]), *BUILT_IN_TYPES]
    new = [
        name for name in first if name not in known and not any(_is_typo(name, each, True) for each in models)
    ]
    if new:
        named = listing(quoted(_written(first[name])) for name in new[:12])
        message = f"Types that the deck file does not list were read as new ones: {named}."
        severity: Severity = "warning" if deck.types or deck.games else "note"
        reading.add(
            severity,
            "unknown-type",
            message,
            "list them under types, whose order sets their colours",
            first[new[0]].origin.of("type"),
        )
    return new


def written_types(draft: Draft) -> dict[str, str]:
    """Each type that is not built in, as most of its rows spell it."""
    spellings = Counter(
        (name, _written(entry)) for entry in draft.entries if entry.loose and (name := type_of(entry))
    )
    return {
        name: typed for (name, typed), _ in reversed(spellings.most_common()) if name not in BUILT_IN_TYPES
    }


def _built_in(name: str, place: Place | None, reading: Reading) -> None:
    message = (
        f"{name.title()} is a built-in type, so on its cards health and attack are dice, "
        "growth and ubiquity are whole numbers, and no two may share a name."
    )
    reading.add("note", "built-in-type", message, renaming(name), place)


def _written(entry: Entry) -> str:
    return " ".join(entry.values["type"].split())


def _meant(name: str, models: list[str], uses: Counter[str], first: Mapping[str, Entry]) -> str | None:
    """A type that `name` looks like a typo for. `models` has the commonest first, and then the earliest."""
    for model in models:
        if model == name:
            break
        if uses[name] <= max(1, uses[model] // 2) and _is_typo(name, model, uses[name] < uses[model]):
            return _written(first[model])
    return None


def _is_typo(one: str, other: str, rarer: bool) -> bool:
    """Whether they differ by a space or a hyphen, or by one letter of a word. Tier 1 and Tier 2 do not."""
    if abs(len(one) - len(other)) > 1 or len(one) > 80:
        return False
    if one.replace("-", " ").replace(" ", "") == other.replace("-", " ").replace(" ", ""):
        return True
    differing = [pair for pair in zip(one.split(), other.split(), strict=False) if pair[0] != pair[1]]
    if len(differing) != 1 or len(one.split()) != len(other.split()):
        return False
    short, long = sorted(differing[0], key=len)
    if len(long) < 4 or not (short + long).isalpha():
        return False
    at = next((index for index, letter in enumerate(short) if letter != long[index]), len(short))
    if len(short) < len(long):
        return short[at:] == long[at + 1 :]
    swapped = short[at : at + 2] == long[at : at + 2][::-1] and short[at + 2 :] == long[at + 2 :]
    # One other letter often makes another word, as with Ship and Shop, so that takes more evidence.
    changed = rarer and len(long) > 4 and short[at + 1 :] == long[at + 1 :]
    return swapped or changed or squeezed(short) == squeezed(long)
