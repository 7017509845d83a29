"""A built-in game: a rules file, and beside it the Python for its lint, odds, chapter, log and words."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from cardforge.engine.abilities import Ability, Sentence, as_written, read_ability
from cardforge.engine.options import Options
from cardforge.engine.sentences import same_noun
from cardforge.engine.spec import GameSpec
from cardforge.model.cards import STATS, Card
from cardforge.model.deck import Deck, RulesFile
from cardforge.model.findings import Finding, Place
from cardforge.model.results import Table

# The compiler is slow to import, so it waits until it is needed.
if TYPE_CHECKING:
    from cardforge.rules.play.game import RulesGame
    from cardforge.rules.readings import Reading

NAMES = sorted(file.stem for file in Path(__file__).parent.glob("*/*.rules"))

_COUNTED = re.compile(r"(?i)\bfor\s+each\s+other\s+(\w[^.,]{0,50}?)(?:\s+cards?)?\s+in\s+its\s+pile\b")


def later(name: str) -> Callable[..., Any]:
    """A function or class, given as "module:name", that is imported only when it is called."""
    return lambda *given: resolve_name(f"cardforge.{name}")(*given)


@dataclass(frozen=True)
class LoggedRules(RulesFile):
    """A log says how its rules were played, since a later release's own may read otherwise."""

    built_in: bool


@dataclass(frozen=True, kw_only=True)
class BuiltIn(GameSpec):
    """Its `sentences` are only examples, with their rulings. The rules file says what is played."""

    bot: Callable[..., Any] = field(default_factory=lambda: later("rules.play.bots:LearntBot"))
    notes_usable: bool = True
    #: The names of a deck's cards that are put away before the game.
    sitting_out: Callable[[Deck], set[str]] = lambda deck: set()
    #: The options to which the deck's copy of the file gives other defaults.
    defaults: Mapping[str, Any] = field(default_factory=dict)

    def options_for(self, deck: Deck, rules: Mapping[str, Any] | None = None) -> Options:
        return super().options_for(deck, {**self.defaults, **deck.games.get(self.name, {}), **(rules or {})})

    def played(self, deck: Deck) -> Iterator[tuple[Card, int, Ability]]:
        found = accepted(self.name, deck)
        out = {card.name for card, _, _ in found} & self.sitting_out(deck)
        # A sentence that was written for another game may happen to make sense in this one.
        others = played_elsewhere(self.name, deck) if out else ()
        for card, index, _ in found:
            if card.name not in out or (card.name, index) not in others:
                yield card, index, as_written(card.abilities[index])


@cache
def bundled_rules(name: str) -> RulesFile:
    path = Path(__file__).parent / name / f"{name}.rules"
    return RulesFile(path, path.read_text("utf-8"))


def rules_of(name: str, deck: Deck) -> RulesFile:
    return deck.source.rules.get(name) or bundled_rules(name)


def cards_for(name: str, deck: Deck) -> tuple[Card, ...]:
    """The deck's cards as the engine gets them, in their order.

    Scores and dice bind only the built-in types. A kind that a card counts may be in no card, as lint
    notes, so each such kind follows as a card with no copies.
    """
    cards = tuple(
        card.model_copy(update={"fields": {k: v for k, v in card.fields.items() if k.lower() not in STATS}})
        if card.fields
        else card
        for card in deck.cards
    )
    absent = dict.fromkeys(kind for _, _, kind in absent_kinds(deck)) if name == "plant" else ()
    return (*cards, *(Card(name=kind, copies=0) for kind in absent))


def absent_kinds(deck: Deck) -> Iterator[tuple[Card, int, str]]:
    """Each kind that an ability counts in its pile, and that no card has."""
    nouns = {"card", *(noun for card in deck.designs for noun in (card.kind, card.type, card.name) if noun)}

    @cache
    def is_absent(kind: str) -> bool:
        # "Ready Tree" or "Tree or Beast" is a phrase, which is for the engine to read.
        return not any(same_noun(part, noun) for part in (kind, *kind.split()) for noun in nouns)

    for card in deck.designs:
        for index, text in enumerate(card.abilities):
            yield from ((card, index, kind) for kind in _COUNTED.findall(text) if is_absent(kind))


def readings_in(name: str, deck: Deck) -> "list[tuple[Card, int, Reading]]":
    if not any(card.abilities for card in deck.cards):
        return []
    from cardforge.rules.readings import readings

    cards = cards_for(name, deck)
    own = dict(zip(map(id, cards), deck.cards, strict=False))
    return [(own[id(card)], at, each) for card, at, each in readings(rules_of(name, deck).text, cards)]


def accepted(name: str, deck: Deck) -> "list[tuple[Card, int, Reading]]":
    return [each for each in readings_in(name, deck) if each[0].copies and not each[2].refusal]


def played_elsewhere(name: str, deck: Deck) -> set[tuple[str, int]]:
    """By card name and index, the abilities that the deck's other built-in games accept."""
    others = (other for other in NAMES if other != name and other in deck.games)
    return {(card.name, index) for other in others for card, index, _ in accepted(other, deck)}


def stranded(name: str, deck: Deck, sitting_out: Collection[str]) -> set[str]:
    """The names of the cards that sit out, and have an ability for this game alone."""
    out = {(card.name, index) for card, index, _ in accepted(name, deck) if card.name in sitting_out}
    return {card for card, _ in out and out - played_elsewhere(name, deck)}


def creating(name: str, *, own_bot: bool = False) -> "Callable[[Sequence[Deck], Any, int], RulesGame]":
    """With `own_bot`, the game's `bot.py` makes the decisions that the self-taught bot makes less well."""

    def create(decks: Sequence[Deck], options: Any, players: int) -> "RulesGame":
        from cardforge.rules.play.game import RulesGame, setting_for

        given = {id(deck): deck.model_copy(update={"cards": cards_for(name, deck)}) for deck in decks}
        watcher = resolve_name(f"cardforge.games.{name}.watcher:{name.title()}Watcher")
        seated = [given[id(deck)] for deck in decks]
        setting = setting_for(rules_of(name, decks[0]).text, seated, options, players)
        return RulesGame(replace(setting, own_bot=f"cardforge.games.{name}.bot" * own_bot), seated, watcher)

    return create


def example(pattern: str, sentence: str, when: str, ruling: str, *types: str) -> Sentence:
    return Sentence(pattern, dict, sentence, when, ruling, types)


def rulings(deck: Deck, name: str, examples: Sequence[Sentence], sitting_out: Collection[str] = ()) -> Table:
    """For a chapter: the abilities that are played. Those that share a ruling share a row."""
    from cardforge.rules.programs import declared_in

    rows: dict[str, tuple[str, str]] = {}
    ours, theirs = (
        {each[1:] for each in declared_in(file.text).wordings}
        for file in (bundled_rules(name), rules_of(name, deck))
    )
    # A copy that rewords an ability may have changed what it means.
    examples = examples if ours <= theirs else ()
    for card, index, _ in accepted(name, deck):
        if card.name not in sitting_out:
            known = read_ability(text := card.abilities[index], card, examples)
            ruling = known and known.sentence.meaning
            rows.setdefault(ruling or text, (text, ruling or "As it says."))
    return Table("", ("A sentence such as", "How it plays"), tuple(rows.values()))


@lru_cache(maxsize=16)
def _likeness(name: str, text: str) -> tuple[bool, dict[str, Any] | None]:
    """Whether a copy has the same rules; and if it has the same options too, the defaults that differ."""
    from cardforge.rules.chapter import same_rules
    from cardforge.rules.programs import declared_in
    from cardforge.rules.syntax.declared import setting_key

    ours, theirs = (declared_in(each) for each in (bundled_rules(name).text, text))
    shapes = [
        (each.players, {(one.key, one.bounds, frozenset(one.settings)) for one in each.options.values()})
        for each in (ours, theirs)
    ]
    same = same_rules(text, bundled_rules(name).text)
    if not same or shapes[0] != shapes[1]:
        return same, None
    changed = (one for one in theirs.options.values() if one not in ours.options.values())
    return True, {one.key: setting_key(one.settings[0]) if one.settings else one.default for one in changed}


def copy_of(spec: BuiltIn, file: RulesFile) -> GameSpec:
    """The game of a deck's own copy. Once a rule in it is changed, none of the Python describes it."""
    if file.built_in if isinstance(file, LoggedRules) else file.text == bundled_rules(spec.name).text:
        return spec
    from cardforge.rules.chapter import changed_rules, same_remarks
    from cardforge.rules.programs import checked
    from cardforge.rules.spec import rules_spec

    same, defaults = _likeness(spec.name, file.text)
    plain = rules_spec(spec.name, file, spec.notice * same)
    if defaults is None or isinstance(file, LoggedRules):
        by_options, changed = (
            plain.house_rules or (lambda options: ()),
            changed_rules(file.text, bundled_rules(spec.name).text),
        )
        return replace(plain, house_rules=lambda options: [*changed, *by_options(options)])

    def check(deck: Deck, options: Any) -> list[Finding]:
        problems = checked(file.text, cards_for(spec.name, deck)).program.problems
        errors = [
            Finding("error", p.code, p.message, p.help, Place(str(file.path), p.line)) for p in problems
        ]
        return errors or spec.check(deck, options)

    copy = replace(spec, check=check, defaults=defaults)
    if same_remarks(file.text, bundled_rules(spec.name).text):
        return copy
    # The teaching chapter would leave out the designer's own title and remarks.
    return replace(copy, title=plain.title, template=plain.template, rulebook=_chapter_of(plain))


def _chapter_of(plain: GameSpec) -> Callable[[Deck, Any], Mapping[str, Any]]:
    return lambda deck, options: plain.rulebook(deck, plain.options.read(plain.name, options.model_dump()))
