"""What a deck claims about its numbers, against what it holds."""

from collections.abc import Iterator

from cardforge.lint.cards import renamed_remedy, written_cards
from cardforge.model.cards import BUILT_IN_TYPES, folded
from cardforge.model.deck import CopyRange, Deck
from cardforge.model.findings import Finding, Place, nearest
from cardforge.model.wording import count


def check_total(deck: Deck) -> Iterator[Finding]:
    size = sum(card.copies for card in written_cards(deck))
    if deck.total is not None and deck.total != size and deck.source.whole:
        mend = f"{'add' if size < deck.total else 'take out'} {count(abs(size - deck.total), 'card')}"
        yield Finding(
            "error",
            "total-mismatch",
            f"The deck claims {count(deck.total, 'card')}, but holds {size:,}.",
            f"{mend}, or change the total to {size}" if size else mend,
            deck.origin.of("total"),
        )


def check_required(deck: Deck) -> Iterator[Finding]:
    yield from _check_rules(deck)
    lost = (deck.source.renamed.get(folded(key), ()) for key in deck.required_copies)
    # Its rule is under its old name, so that of its type says nothing.
    renamed = {name for names in lost for name in names}
    for card in (card for card in written_cards(deck) if card.name not in renamed):
        required = deck.copy_range(card)
        by_name = card.name in deck.required_copies
        if required is None or _impossible(required) or allows(required, card.copies):
            continue
        if card.copies or by_name:
            whose = "it needs" if by_name else f"{(card.type or '').title()} cards in this deck need"
            nearest_count = required.min if card.copies < required.min else required.max
            other = "change its line" if by_name else f'add "{card.name}: {card.copies}"'
            yield Finding(
                "error",
                "copies-mismatch",
                f"{card.name} has {count(card.copies, 'copy', 'copies')}; {whose} {in_words(required)}.",
                f"set copies: {nearest_count}, or {other} under required_copies",
                card.origin.of("copies"),
                card.name,
            )


def allows(required: CopyRange, copies: int) -> bool:
    return required.min <= copies and (required.max is None or copies <= required.max)


def in_words(required: CopyRange) -> str:
    if required.max is None:
        return f"at least {required.min}"
    return str(required.min) if required.min == required.max else f"{required.min} to {required.max}"


def _impossible(required: CopyRange) -> bool:
    return required.max is not None and required.max < required.min


def check_range(required: int | CopyRange | None, place: Place | None) -> list[Finding]:
    if not isinstance(required, CopyRange) or not _impossible(required):
        return []
    message = f"No number is at least {required.min} and at most {required.max}."
    return [Finding("error", "bad-value", message, "swap min and max", place)]


def _check_rules(deck: Deck) -> Iterator[Finding]:
    known = {*BUILT_IN_TYPES, *deck.types, *(card.name for card in written_cards(deck))}
    for index, (key, required) in enumerate(deck.required_copies.items()):
        place = deck.origin.of("required_copies", key)
        yield from check_range(required, place)
        if key not in known and (deck.source.whole or folded(key) in deck.source.renamed):
            close = nearest(key, known) if index < 50 else None
            remedy = f'did you mean "{close}"?' if close else "remove it, or add the card"
            message = f'required_copies names "{key}", which is neither a type nor a card.'
            yield Finding("error", "unknown-card", message, renamed_remedy(deck, key) or remedy, place, key)
