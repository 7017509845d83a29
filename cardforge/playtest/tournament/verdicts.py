"""Which decks dominate or trail, which pairings are hopeless, and how that is told."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from cardforge.model.findings import Finding, Place
from cardforge.model.results import Answer
from cardforge.model.wording import abridged, capital, listing, percent
from cardforge.playtest.rules_verdicts import rules_verdicts
from cardforge.playtest.tournament.deciding_cards import Deciders
from cardforge.playtest.tournament.reasons import reason, remedy
from cardforge.playtest.tournament.standings import Standings
from cardforge.playtest.verdicts import VISIBLE, beyond, is_hopeless, no_chance
from cardforge.playtest.wording import rate


@dataclass(frozen=True)
class Imbalance:
    code: Literal["dominant-deck", "weak-deck", "hopeless-pairing"]
    #: The pairing that shows it.
    winner: int
    loser: int

    @property
    def pair(self) -> tuple[int, int]:
        return min(self.winner, self.loser), max(self.winner, self.loser)

    def blamed(self, standings: Standings) -> list[int]:
        """The decks in which to look for the cause. A deck that stands out from several has it in itself."""
        if self.code == "hopeless-pairing" or len(standings.decks) == 2:
            return [self.winner, self.loser]
        return [self.loser if self.code == "weak-deck" else self.winner]


def imbalances(standings: Standings) -> list[Imbalance]:
    """The hopeless pairings of a dominant or a weak deck are part of that deck's warning."""
    dominant = [deck for deck in standings.ranking if _stands_out(standings, deck, 1)]
    weak = [
        deck
        for deck in reversed(standings.ranking)
        if _stands_out(standings, deck, -1) and not set(_clearly(standings, deck, -1)) <= set(dominant)
    ]
    found = [Imbalance("dominant-deck", deck, _typical(standings, deck, 1, weak)) for deck in dominant]
    found += [Imbalance("weak-deck", _typical(standings, deck, -1, dominant), deck) for deck in weak]
    hopeless = [Imbalance("hopeless-pairing", *pair) for pair in hopeless_pairs(standings)]
    if len(standings.decks) == 2:
        return hopeless or found
    return found + [each for each in hopeless if each.winner not in dominant and each.loser not in weak]


def hopeless_pairs(standings: Standings) -> list[tuple[int, int]]:
    """The winner is first."""
    pairs = ((deck, rival) for deck in standings.ranking for rival in standings.judged(deck))
    return [
        pair
        for pair in pairs
        if standings.wins(*pair).value > 0.5 and is_hopeless(standings.run(*pair).tally)
    ]


def _clearly(standings: Standings, deck: int, way: int, points: float = 0) -> list[int]:
    """The rivals that it clearly beats, or with a `way` of -1 loses to, the closest first."""
    wins = {rival: standings.wins(deck, rival) for rival in standings.judged(deck)}
    clear = (r for r, won in wins.items() if beyond(won, 0.5, points) and way * (won.value - 0.5) > 0)
    return sorted(clear, key=lambda rival: way * wins[rival].value)


def _stands_out(standings: Standings, deck: int, way: int) -> bool:
    """Crushing one weak rival lifts every deck's average, so it must also beat most of its rivals."""
    overall, points = standings.overall(deck), standings.decks[0].thresholds.deck
    return (
        beyond(overall, 0.5, points)
        and way * (overall.value - 0.5) > 0
        and 2 * len(_clearly(standings, deck, way, points / 2)) > len(standings.decks) - 1
        and not _clearly(standings, deck, -way, points / 2)
    )


def _typical(standings: Standings, deck: int, way: int, flawed: Collection[int]) -> int:
    """A rival that has a flaw of its own would hide this deck's."""
    rivals = _clearly(standings, deck, way)
    rivals = [rival for rival in rivals if rival not in flawed] or rivals
    return rivals[(len(rivals) - 1) // 2]


def warning(standings: Standings, imbalance: Imbalance, deciders: Deciders | None) -> Finding:
    """`deciders` is None if the cards were not looked for."""
    match, winner, loser = standings.run(*imbalance.pair).match, imbalance.winner, imbalance.loser
    about, rival = (loser, winner) if imbalance.code == "weak-deck" else (winner, loser)
    text, card = f"In {match.spec.title}, {_what(standings, imbalance)}", None
    advice = f"{'strengthen' if about == loser else 'weaken'} {standings.name(about)}"
    if deciders is None:
        advice += f"; a tournament of just it and {standings.name(rival)} names the cards that decide it"
    else:
        why, card = reason(match, deciders, int(about > rival))
        named = rival in imbalance.blamed(standings)
        text += f" {capital(why)}" if named else f" Against {standings.name(rival)}, {why}"
        advice = remedy(match, deciders) if deciders.decisive else f"{advice} throughout"
    deck = standings.decks[about]
    place = Place(str(deck.source.deck_list)) if deck.source.deck_list else deck.origin.place
    if card and deciders and (deciders.decisive or not deck.source.deck_list):
        place = card.origin.place
    return Finding("warning", imbalance.code, text, advice, place, card.name if card else None)


def _what(standings: Standings, imbalance: Imbalance) -> str:
    winner, loser = imbalance.winner, imbalance.loser
    if imbalance.code == "hopeless-pairing":
        return no_chance(standings.name(loser), standings.name(winner), standings.wins(loser, winner))
    deck, verdict = (winner, "dominates") if imbalance.code == "dominant-deck" else (loser, "is outclassed")
    text = f"{standings.name(deck)} {verdict}: it wins {rate(standings.overall(deck))} of its games"
    pairs = [pair for pair in hopeless_pairs(standings) if pair[deck == loser] == deck]
    others = abridged((standings.name(sum(pair) - deck) for pair in pairs), 4)
    if not pairs:
        return f"{text}."
    if deck == loser:
        return f"{text}, and has no real chance against {others}."
    return f"{text}, and {others} {'have' if len(pairs) > 1 else 'has'} no real chance against it."


def cautions(standings: Standings) -> Iterator[Finding]:
    """What makes the figures doubtful. A fault of the rules is told for the first pairing that shows it."""
    first, told = standings.decks[0], set()
    match = next(iter(standings.runs.values())).match
    title, place = match.spec.title, first.origin.of("games", match.game)
    stuck = [
        run
        for run in standings.runs.values()
        if run.tally["unfinished",].value > first.thresholds.unfinished / 100
    ]
    if stuck:
        pairs = (
            f"{percent(run.tally['unfinished',].value)} of {' against '.join(run.match.labels)}"
            for run in stuck
        )
        message = f"In {title}, many games did not end, and are not counted: {abridged(pairs, 3)}."
        yield Finding("warning", "unfinished-games", message, match.spec.length_help, place)
    for run in standings.runs.values():
        for finding in rules_verdicts(run.tally):
            # A rule that is idle in one pairing may be for other decks' cards.
            if (
                isinstance(finding, Finding)
                and finding.code != "idle-rule"
                and (finding.code, finding.line) not in told
            ):
                told.add((finding.code, finding.line))
                yield replace(finding, message=f"{' against '.join(run.match.labels)}: {finding.message}")
    if _doubt(standings) > VISIBLE:
        message = f"In {title}, there are too few finished games to judge the pairings."
        remedy = "400 games of each would measure it to within 5 points; see --games"
        yield Finding("note", "too-few-games", message, remedy, place)


def _doubt(standings: Standings) -> float:
    """How far the least certain pairing's true figure may lie from its own."""
    return max(standings.wins(*pair).doubt for pair in standings.runs)


def answers(standings: Standings, found: Collection[Imbalance]) -> Iterator[Answer]:
    ranked, name = [deck for deck in standings.ranking if standings.judged(deck)], standings.name
    if not ranked:
        ended = standings.rivals(standings.ranking[0])
        why = "the bot plays no better than at random" if ended else "no game ended"
        yield Answer("Which deck is best?", f"No verdict, since {why}.", "unsure")
        return
    best, last, unsure = (
        standings.overall(ranked[0]),
        standings.overall(ranked[-1]),
        _doubt(standings) > VISIBLE,
    )
    level = [name(deck) for deck in ranked if standings.overall(deck).high >= best.low]
    text = f"{name(ranked[0])} wins {rate(best)} of its games."
    close = f"Too close to call between {abridged(level, 5)}. " * (len(level) > 1)
    yield Answer("Which deck is best?", close + text)
    if len(standings.decks) > 2:
        told = [f"{name(each.winner)} dominates" for each in found if each.code == "dominant-deck"]
        told += [f"{name(each.loser)} is outclassed" for each in found if each.code == "weak-deck"]
        span = f"they win {percent(last.value)} to {percent(best.value)} of their games"
        yield _answer("Does any deck dominate or trail?", listing(told), span, unsure)
    hopeless = (f"{name(loser)} against {name(winner)}" for winner, loser in hopeless_pairs(standings))
    pairs = ((deck, rival) for deck in ranked for rival in standings.judged(deck))
    deck, rival = min(pairs, key=lambda pair: standings.wins(*pair).value)
    worst = f"{name(deck)} wins {rate(standings.wins(deck, rival))} against {name(rival)}"
    worst = "at worst, " * (len(standings.decks) > 2) + worst
    yield _answer("Is any pairing hopeless?", abridged(hopeless, 3), worst, unsure)


def _answer(question: str, faults: str, figures: str, unsure: bool) -> Answer:
    if faults:
        return Answer(question, f"Yes: {faults}.", "bad")
    if unsure:
        return Answer(question, f"Too few games to tell: {figures}.", "unsure")
    return Answer(question, f"None clearly: {figures}.", "good")
