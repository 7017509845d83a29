"""Whether a deck can play its games: their names and options, its abilities, and each game's own checks."""

from collections.abc import Iterator
from functools import lru_cache

from cardforge.engine.abilities import Sentence, read_ability
from cardforge.engine.game_errors import reporting_game_errors
from cardforge.engine.options import Options
from cardforge.engine.spec import GameSpec
from cardforge.games import registry
from cardforge.lint.cards import written_cards
from cardforge.model import limits
from cardforge.model.cards import BUILT_IN_TYPES, Card
from cardforge.model.deck import Deck, RulesFile
from cardforge.model.findings import CardforgeError, Finding, has_errors, nearest
from cardforge.model.wording import count, listing, span

# Comparing sentences letter by letter is slow, so past this many they are compared by their words.
_MOST_SUGGESTIONS = 200


def check_games(deck: Deck) -> list[Finding]:
    known = registry.games(deck)
    playable = deck.games or any(card.type in BUILT_IN_TYPES for card in written_cards(deck))
    findings = list(check_abilities(deck) if playable else _only_printed(deck))
    for name in deck.games:
        if any(
            (each.file or "").lower().endswith(f"{name.lower()}.rules")
            for each in deck.source.findings
            if each.severity == "error"
        ):
            continue
        if name not in known:
            remedy = registry.remedy_for(name, known)
            message = f'There is no game named "{name}".'
            findings.append(Finding("error", "unknown-game", message, remedy, deck.origin.of("games", name)))
            continue
        try:
            options = known[name].options_for(deck)
        except CardforgeError as wrong:
            findings += wrong.findings
            # One wrong option should not hide what else is wrong.
            options = _sound_options(deck, known[name])
        findings += check_game(deck, known[name], options)
    return findings


def check_game(deck: Deck, spec: GameSpec, options: Options) -> list[Finding]:
    try:
        with reporting_game_errors(spec.name, "checking this deck"):
            findings = spec.check(deck, options)
            if has_errors(findings):
                return findings
            counts, place = spec.player_counts(deck, options), deck.origin.of("games", spec.name)
    except CardforgeError as failed:
        return failed.findings
    if not counts:
        message = f"This deck has too few cards to play {spec.title}."
        return [*findings, Finding("error", "unplayable", message, "add cards", place)]
    if counts != list(spec.players) and not any(finding.code == "player-count" for finding in findings):
        message = f"This deck plays {spec.title} with {span(counts)} players, of {span(spec.players)}."
        return [*findings, Finding("note", "player-count", message, "add cards to seat more", place)]
    return findings


def _sound_options(deck: Deck, spec: GameSpec) -> Options:
    sound = {}
    for key, value in deck.games[spec.name].items():
        try:
            spec.options.read(spec.name, {key: value})
        except CardforgeError:
            continue
        sound[key] = value
    return spec.options.read(spec.name, sound)


def _only_printed(deck: Deck) -> Iterator[Finding]:
    """A deck for the designer's own game has no use for the sentences of other games."""
    if cards := [card for card in deck.cards if card.abilities]:
        message = (
            f"The abilities on {count(len(cards), 'design')} are printed and not played, "
            "since this deck names no game."
        )
        remedy = "nothing needs mending; for bots to play them, name a game under games: in a deck file"
        yield Finding("note", "unknown-ability", message, remedy, cards[0].origin.of("abilities", 0))


def check_abilities(deck: Deck, game: GameSpec | None = None) -> Iterator[Finding]:
    """`game` is one that is about to be played, whether or not the deck names it."""
    files = [
        file for name, file in deck.source.rules.items() if name in (game.name if game else None, *deck.games)
    ]
    if files:
        yield from _unplayed_by_rules(deck, files)
    else:
        yield from _unplayed(deck)


def _unplayed_by_rules(deck: Deck, files: list[RulesFile]) -> Iterator[Finding]:
    from cardforge.rules.programs import checked

    if len(deck.cards) > limits.DESIGNS_IN_PLAY:
        return
    programs, designs = zip(*(checked(file.text, deck.cards) for file in files), strict=True)
    others = [
        each for name, spec in registry.games(deck).items() if name in deck.games for each in spec.sentences
    ]
    for at, card in enumerate(deck.cards if not any(program.problems for program in programs) else ()):
        for index, text in enumerate(card.abilities):
            problems = [
                one.unplayed.get(its[at].abilities[index]) for one, its in zip(programs, designs, strict=True)
            ]
            if all(problems) and not read_ability(text, card, others):
                problem, place = problems[0], card.origin.of("abilities", index)
                message = f"{card.name}: {problem.message} So it is printed but not simulated."
                remedy = f"{problem.help}; words that are only to be printed belong under text"
                yield Finding("warning", "unknown-ability", message, remedy, place, card.name)


def _unplayed(deck: Deck) -> Iterator[Finding]:
    sentences = [sentence for spec in registry.games().values() for sentence in spec.sentences]
    examples = tuple(sentence.example for sentence in sentences)
    closest: dict[str, str | None] = {}
    for card in deck.cards:
        for index, text in enumerate(card.abilities):
            ability, place = read_ability(text, card, sentences), card.origin.of("abilities", index)
            if ability is None:
                if text not in closest:
                    search = _nearest_sentence if len(closest) < _MOST_SUGGESTIONS else _most_words_shared
                    closest[text] = search(text[:200], examples)
                close = closest[text]
                remedy = (
                    f'the nearest that is simulated is "{close}"' if close else "see: cardforge abilities"
                )
                message = f'{card.name}: "{text}" is printed but not simulated, since no game knows it.'
                remedy += "; words that are only to be printed belong under text"
                yield Finding("warning", "unknown-ability", message, remedy, place, card.name)
            elif not ability.sentence.fits(card):
                yield _misplaced(card, index, ability.sentence)


@lru_cache(maxsize=_MOST_SUGGESTIONS)
def _nearest_sentence(text: str, examples: tuple[str, ...]) -> str | None:
    return nearest(text, examples, cutoff=0)


def _most_words_shared(text: str, examples: tuple[str, ...]) -> str | None:
    words = _words(text)
    return max(examples, key=lambda e: len(words & _words(e)) / len(words | _words(e)), default=None)


@lru_cache(maxsize=1024)
def _words(sentence: str) -> frozenset[str]:
    return frozenset(sentence.casefold().rstrip(".").split(" "))


def _misplaced(card: Card, index: int, sentence: Sentence) -> Finding:
    types = listing((name.title() for name in sentence.types), "or")
    return Finding(
        "error",
        "misplaced-ability",
        f'{card.name}: "{card.abilities[index]}" belongs only on {types} cards.',
        f"set type: {sentence.types[0]}, or move the sentence to another card",
        card.origin.of("abilities", index),
        card.name,
    )
