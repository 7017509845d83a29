"""Whether a deck can be played by a rules file."""

from collections.abc import Iterator

from cardforge.engine.options import Options
from cardforge.model import limits
from cardforge.model.cards import Card
from cardforge.model.deck import Deck, RulesFile
from cardforge.model.findings import Finding, Place
from cardforge.model.wording import listing, suggestion
from cardforge.rules.designs import key_of, printed_fields, typed, written
from cardforge.rules.play.game import setting_for
from cardforge.rules.play.machine import machine_for
from cardforge.rules.programs import checked, declared_in
from cardforge.rules.syntax.declared import Attribute
from cardforge.rules.syntax.lines import read_lines

_SORTS = {"number": "a whole number", "dice": "dice, such as 1D6"}


def check_deck(rules: RulesFile, deck: Deck, options: Options) -> list[Finding]:
    if too_large := list(_size(deck)):
        return too_large
    program = checked(rules.text, deck.cards).program
    findings = [
        Finding("error", each.code, each.message, each.help, Place(str(rules.path), each.line))
        for each in program.problems
    ]
    for name, attribute in printed_fields(program.declared).items():
        findings += (finding for card in deck.designs for finding in _field(card, name, attribute))
    return findings or list(_requirements(rules, deck, options))


def _size(deck: Deck) -> Iterator[Finding]:
    sizes = ((deck.size, limits.CARDS_IN_PLAY, "cards"), (len(deck.cards), limits.DESIGNS_IN_PLAY, "designs"))
    for size, limit, what in sizes:
        if size > limit:
            message = f"This deck has {size:,} {what}, which passes the limit of {limit:,} for a rules file."
            yield Finding("error", "limit", message, "play a part of it", deck.origin.of("cards"))


def _field(card: Card, name: str, attribute: Attribute) -> Iterator[Finding]:
    value, place = written(card, attribute), card.origin.of(attribute.key)
    if value is None:
        if attribute.required:
            message = f"{card.name} has no {attribute.key}, and the rules say that every card has one."
            remedy = f'give it one, or change line {attribute.line} of the rules to "A card may have ..."'
            yield Finding("error", "missing-field", message, remedy, place, card.name)
        return
    try:
        typed(value, attribute)
    except ValueError:
        remedy = f"the rules make it {_SORTS[attribute.sort]}"
    else:
        if not attribute.values or key_of(str(value)) in map(key_of, attribute.values):
            return
        remedy = f"{suggestion(str(value), attribute.values)} (line {attribute.line} of the rules)"
    yield Finding(
        "error", "bad-value", f'{card.name}: its {name} cannot be "{value}".', remedy, place, card.name
    )


def unmet_line(rules: RulesFile, deck: Deck, options: Options, players: int) -> int:
    """The line of the first Require that fails with so many players, or 0."""
    setting = setting_for(rules.text, [deck] * players, options, players)
    if ("require",) not in setting.program.definitions:
        return 0
    with machine_for(setting, whole=False).reserved() as machine:
        machine.run("lay_table", 0, 0)
        return machine.run("unmet")


def can_seat(rules: RulesFile, deck: Deck, options: Options, players: int) -> bool:
    teams = declared_in(rules.text).teams
    return players % (teams or 1) == 0 and not unmet_line(rules, deck, options, players)


def _requirements(rules: RulesFile, deck: Deck, options: Options) -> Iterator[Finding]:
    counts = declared_in(rules.text).players
    if not deck.designs:
        yield Finding(
            "error", "unplayable", "This deck has no cards to play with.", "add some", deck.origin.place
        )
    elif all(unmet := [unmet_line(rules, deck, options, players) for players in counts]):
        line = next(line for line in read_lines(rules.text)[0].all_lines() if line.number == unmet[0])
        message = f'This deck does not meet "{line.text}"' + (f" with {listing(counts, 'or')} players.") * (
            len(counts) > 1
        )
        yield Finding(
            "error",
            "unplayable",
            message,
            "change the cards, or that line",
            Place(str(rules.path), line.number),
        )
