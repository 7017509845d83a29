"""tournament: play every pairing of several decks, rank them, and say what makes any one-sided."""

import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations
from pathlib import Path
from typing import Any

from cardforge.engine.spec import GameSpec
from cardforge.games import registry
from cardforge.jobs.playtest import (
    check_games,
    check_outputs,
    default_games,
    opening,
    play_flags,
    rule_flags,
    typed_name,
    typed_names,
)
from cardforge.jobs.steps.matches import Request, game_of, plan
from cardforge.model import limits
from cardforge.model.deck import Deck
from cardforge.model.findings import Finding, misuse, refusal
from cardforge.model.results import Progress, Review, Section, no_progress
from cardforge.model.wording import abridged, count, listing
from cardforge.playtest.coverage import abilities_covered
from cardforge.playtest.log import LogWriter
from cardforge.playtest.match import Match
from cardforge.playtest.pools import open_runner
from cardforge.playtest.runner import Runner
from cardforge.playtest.runs import Run, play_runs, wins_json
from cardforge.playtest.tally import Tally
from cardforge.playtest.tournament import evidence, verdicts
from cardforge.playtest.tournament.deciding_cards import Deciders, deciding_cards
from cardforge.playtest.tournament.standings import Pair, Standings

#: The most warnings whose deciding cards are looked for. Each takes about as long as five pairings.
EXPLAINED = 6
#: Above the number of pairings, so that no two pairings share a seed, in one tournament or in two.
_SEEDS = 1000


@dataclass
class Tournament:
    request: Request
    standings: Standings
    #: For each pairing.
    games: int
    #: What lint says that bears on the results.
    cautions: list[Finding]
    deciders: dict[verdicts.Imbalance, Deciders] = field(default_factory=dict)
    interrupted: bool = False

    @property
    def match(self) -> Match:
        return self.standings.run(0, 1).match

    @cached_property
    def warnings(self) -> dict[verdicts.Imbalance, Finding]:
        return {each: self._warning(each) for each in verdicts.imbalances(self.standings)}

    def _warning(self, imbalance: verdicts.Imbalance) -> Finding:
        found = self.deciders.get(imbalance)
        warning = verdicts.warning(self.standings, imbalance, found)
        pair, blamed = imbalance.pair, imbalance.blamed(self.standings)[0]
        edited = pair[found.cards[0][0]] if found and found.cards else blamed
        deck, rival = (self.standings.decks[each] for each in (edited, sum(pair) - edited))
        if not found or deck.source.deck_list or rival.source.deck_list:
            return warning
        words = ["cardforge", "tune", typed_name(deck), "--against", typed_name(rival), "--win-rate", "45-55"]
        words += ["--game", self.match.game, *rule_flags(self.request)]
        return replace(warning, help=f"{warning.help}; to look for the edit: {shlex.join(words)}")

    @property
    def findings(self) -> list[Finding]:
        return [*self.warnings.values(), *verdicts.cautions(self.standings), *self.cautions]

    @cached_property
    def section(self) -> Section:
        standings, match, request = self.standings, self.match, self.request
        answers = tuple(verdicts.answers(standings, self.warnings))
        played = sum(run.tally.games for run in standings.runs.values())
        rules = f", {shlex.join(rule_flags(request))}" * bool(request.rules)
        summary = (
            f"{count(played, 'game')} in {count(len(standings.runs), 'pairing')}, with seats swapped, "
            f"by {listing(dict.fromkeys(match.bots))} bots, seed {request.seed}{rules}"
        )
        words = ["cardforge", "tournament", *typed_names(standings.decks), "--game", match.game]
        return Section(
            f"{match.spec.title} tournament of {len(standings.decks)} decks",
            summary,
            match.spec.notice,
            Review(
                (),
                answers,
                tuple(
                    evidence.charts(standings, ((each.pair, found) for each, found in self.deciders.items()))
                ),
            ),
            evidence.ranking_table(standings),
            shlex.join([*words, *play_flags(request, match.players, self.games, standings.decks[0])]),
            evidence.matrix(standings),
            tuple(evidence.pairings(standings)),
            (abilities_covered(match.spec, standings.decks), self._smallest_edge),
        )

    @property
    def _smallest_edge(self) -> str:
        doubt = max(run.tally.deck_wins(0).doubt for run in self.standings.runs.values())
        return f"The smallest edge that this run could see in a pairing is {100 * doubt:.0f} wins in 100."

    def part_of(self, deck: Deck) -> tuple[Section, list[Finding]] | None:
        """For one deck's own report: the standings, its pairings, and the warnings that name it."""
        places = [n for n, each in enumerate(self.standings.decks) if each.cards is deck.cards]
        if not places:
            return None
        details = tuple(evidence.pairings(self.standings, places[0]))
        warnings = [told for each, told in self.warnings.items() if places[0] in each.pair]
        return replace(self.section, details=details), warnings

    def as_json(self) -> dict[str, Any]:
        standings, match = self.standings, self.match
        return {
            "coverage": {"summary": " ".join(self.section.coverage)},
            "game": match.game,
            "players": match.players,
            "seed": self.request.seed,
            "games": sum(run.tally.games for run in standings.runs.values()),
            "ranking": [
                {"name": standings.name(deck), **wins_json(standings.overall(deck))}
                for deck in standings.ranking
            ],
            "matrix": [[cell and cell.value for cell in row] for row in evidence.matrix(standings).cells],
            "pairs": [self._pair_json(pair, run.tally) for pair, run in standings.runs.items()],
            "answers": {
                answer.question: answer.text for answer in verdicts.answers(standings, self.warnings)
            },
            "findings": [finding.as_json() for finding in self.findings],
            "interrupted": self.interrupted,
        }

    def _pair_json(self, pair: Pair, tally: Tally) -> dict[str, Any]:
        names = tally.match.labels
        found = next(
            (found for each, found in self.deciders.items() if each.pair == pair and found.cards), None
        )
        steps = (
            [(side, card, found.course(side)[n]) for n, (side, card) in enumerate(found.cards, 1)]
            if found
            else []
        )
        return {
            "decks": [{"name": name, **wins_json(tally.deck_wins(side))} for side, name in enumerate(names)],
            "games": tally.games,
            "unfinished": tally.unfinished,
            "seed": tally.match.seed,
            "deciding_cards": [
                {"card": card.name, "deck": names[side], **wins_json(wins)} for side, card, wins in steps
            ],
        }


def tournament(
    decks: Sequence[Deck],
    request: Request,
    *,
    games: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    log: Path | None = None,
    report: Path | None = None,
    progress: Progress = no_progress,
) -> Tournament:
    """After a Ctrl-C it gives the games so far, marked as interrupted."""
    planned = plan_tournament(decks, request, games)
    check_outputs(decks, log, report)
    with opening(log, report) as (writer, page):
        with open_runner(jobs, scheduler) as runner:
            play_tournament(runner, planned, writer, progress)
        if page:
            write_tournaments([planned], page)
    return planned


def check_entrants(number: int) -> None:
    if number < 2:
        remedy = "name another; to play one deck against itself, use cardforge playtest"
        raise misuse("bad-option", "A tournament needs two decks or lists, or more.", remedy)
    if number > limits.ENTRANTS:
        message = f"{number:,} decks pass the limit of {limits.ENTRANTS} for a tournament."
        raise refusal("limit", message, "play them in groups")


def plan_tournament(decks: Sequence[Deck], request: Request, games: int | None) -> Tournament:
    """Every deck is checked before any game is played."""
    # A pattern such as cards/* also finds the file of cards that the decks share.
    included = {
        file.resolve() for deck in decks for file in deck.source.files[1:] if not deck.source.deck_list
    }
    decks = [deck for deck in decks if deck.games or deck.source.path.resolve() not in included]
    check_entrants(len(decks))
    check_games(games)
    spec = _game(decks[0], request.game)
    entered = [_entered(deck, name, decks[0], spec) for deck, name in zip(decks, _names(decks), strict=True)]
    cautions, runs = list(_differences(decks, spec)), {}
    for number, (one, other) in enumerate(combinations(range(len(decks)), 2)):
        asked = replace(request, game=spec.name, seed=request.seed * _SEEDS + number, against=entered[other])
        matches, warnings = plan(entered[one], asked)
        runs[one, other] = Run(Tally(_table(matches)))
        request = replace(request, players=runs[one, other].match.players)
        cautions += warnings
    games = games or default_games(request)
    return Tournament(request, Standings(entered, runs), games + games % 2, list(dict.fromkeys(cautions)))


def play_tournament(runner: Runner, planned: Tournament, log: LogWriter | None, progress: Progress) -> None:
    standings = planned.standings
    try:
        play_runs(
            runner, list(standings.runs.values()), planned.games, skill=False, log=log, progress=progress
        )
        # A few games can show that a pairing is hopeless, but not why.
        games = max(planned.games, default_games(planned.request) // 2)
        for each in verdicts.imbalances(standings)[:EXPLAINED]:
            sides = [each.pair.index(deck) for deck in each.blamed(standings)]
            tally = standings.runs[each.pair].tally
            planned.deciders[each] = deciding_cards(runner, tally, sides, games, progress)
    except KeyboardInterrupt:
        if not any(run.tally.games for run in standings.runs.values()):
            raise
        planned.interrupted = True


def write_tournaments(played: Sequence[Tournament], target: Path) -> None:
    from cardforge.render.report.page import report_page

    findings = list(dict.fromkeys(finding for each in played for finding in each.findings))
    names = dict.fromkeys(deck.name for each in played for deck in each.standings.decks)
    page = report_page(
        played[0].standings.decks[0],
        findings,
        [each.section for each in played],
        partial=any(each.interrupted for each in played),
        title=abridged(names, 4),
    )
    target.write_text(page, "utf-8", errors="replace")


def _game(deck: Deck, name: str | None) -> GameSpec:
    """With no name, the deck's first game to which each player brings a deck."""
    duels = {key: spec for key, spec in registry.games(deck).items() if spec.own_decks}
    spec = game_of(deck, name or next((key for key in deck.games if key in duels), None))
    if not spec.own_decks:
        message = f"In {spec.title} everyone shares one deck, so decks cannot meet."
        remedy = (
            f'add --game {listing(duels, "or")}, or write "Each player brings a deck." in a rules file; '
            "to set two versions of a deck side by side, use cardforge compare"
        )
        raise misuse("bad-option", message, remedy)
    return spec


def _names(decks: Sequence[Deck]) -> list[str]:
    """Decks of one name are told apart by their files, and failing that by their order."""
    names = [deck.name for deck in decks]
    for marks in ([deck.source.slug for deck in decks], range(1, len(decks) + 1)):
        uses = Counter(names)
        names = [
            f"{deck.name} ({mark})" if uses[name] > 1 else name
            for deck, name, mark in zip(decks, names, marks, strict=True)
        ]
    return names


def _entered(deck: Deck, name: str, first: Deck, spec: GameSpec) -> Deck:
    """Every pairing is played by the first deck's rules, and judged by its thresholds."""
    rules = {key: file for key, file in deck.source.rules.items() if key != spec.name}
    rules |= {key: file for key, file in first.source.rules.items() if key == spec.name}
    options = first.games.get(spec.name, {})
    games = {**deck.games, spec.name: options} if options or spec.name in deck.games else deck.games
    source = replace(deck.source, rules=rules)
    return deck.model_copy(
        update={"name": name, "games": games, "thresholds": first.thresholds, "source": source}
    )


def rules_text(deck: Deck, game: str) -> str | None:
    return file.text if (file := registry.rules_file(game, deck)) else None


def _differences(decks: Sequence[Deck], spec: GameSpec) -> Iterator[Finding]:
    first = decks[0]
    for deck in (deck for deck in decks if spec.name in deck.games):
        if rules_text(deck, spec.name) != rules_text(first, spec.name):
            what = "rules"
        elif spec.options_for(deck) != spec.options_for(first):
            what = "rule options"
        else:
            continue
        message = f"{deck.name} has other {what} for {spec.title}, but played by those of {first.name}."
        remedy = "every pairing is played by the first deck's rules; name another deck first to use its own"
        yield Finding("note", "other-rules", message, remedy, deck.origin.of("games", spec.name))


def _table(matches: Sequence[Match]) -> Match:
    """The smallest at which both decks have as many seats, if there is one."""
    match = min(matches, key=lambda match: (match.players < 2, match.players % 2, match.players))
    if match.players < 2 or not match.rivals:
        message = (
            f"In {match.spec.title} with {count(match.players, 'player')}, no deck plays against another."
        )
        raise misuse("bad-option", message, "run cardforge playtest on each deck to see how often it wins")
    return match
