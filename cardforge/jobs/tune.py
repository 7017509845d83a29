"""tune: find the smallest edits that mend a deck, prove them on fresh seeds, and write the mended copy."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import count as counting
from pathlib import Path
from typing import Any

from cardforge.engine.options import written
from cardforge.games import registry
from cardforge.jobs.steps.matches import Request, plan
from cardforge.lint.cards import renamed_remedy
from cardforge.lint.checks import lint_deck
from cardforge.model.cards import folded
from cardforge.model.deck import Deck
from cardforge.model.edits import Edit, edited
from cardforge.model.findings import CardforgeError, Finding, misuse, nearest, refusal
from cardforge.model.results import Progress, Table, no_progress
from cardforge.playtest.cards.judging import WARNED, flags, strengths_of
from cardforge.playtest.cards.verdicts import Teller
from cardforge.playtest.coverage import coverage_json
from cardforge.playtest.match import Key, Match
from cardforge.playtest.pools import open_runner
from cardforge.playtest.runner import Runner
from cardforge.playtest.runs import Run, merged_findings, play_runs
from cardforge.playtest.tally import Tally
from cardforge.playtest.tuning.goals import OUT_OF_LINE, Goals, effect_of
from cardforge.playtest.tuning.moves import lockable, moves
from cardforge.playtest.tuning.tuner import Tuner, edits_of
from cardforge.playtest.wording import amount, measure_name, rate
from cardforge.sources.write.patching import edit_place, refuse_overwriting_folder, write_patched

#: The games that a search may play, and those behind each figure.
BUDGET, GAMES = 20_000, 600
#: Added to the seed for the proof, so that it meets no game that the search saw.
FRESH = 1_000_003
#: A bot that has learnt the edited deck may undo the mend. The search then goes on, to a new proof.
PROOFS = 4


@dataclass
class Tuned:
    deck: Deck
    goals: Goals
    #: "sound", "mended", "improved" (but not mended), "failed" or "interrupted".
    result: str = "interrupted"
    edits: list[Edit] = field(default_factory=list)
    before: list[Run] = field(default_factory=list)
    after: list[Run] = field(default_factory=list)
    games: int = 0
    folder: Path | None = None
    cautions: list[Finding] = field(default_factory=list)

    @property
    def verified(self) -> bool:
        return self.result in ("sound", "mended")

    @property
    def findings(self) -> list[Finding]:
        """What is still wrong."""
        verdicts = merged_findings(self.after or self.before)
        return [
            *self.cautions,
            *(f for f in verdicts if f.severity == "warning" or f.code == "too-few-games"),
        ]

    @property
    def unmet(self) -> list[str]:
        runs = self.after or self.before
        misses = ((run.match, miss.key) for run in runs for miss in self.goals.misses(run.tally, margin=1))
        return list(dict.fromkeys(measure_name(*miss) for miss in misses))

    def tell(self, edit: Edit) -> str:
        old, new = (f'"{v}"' if " " in str(v) else written(v) for v in (edit.old, edit.new))
        key = "ability" if edit.path[0] == "abilities" else edit.path[-1]
        what = f"the rule {key}" if edit.card is None else f"{self.deck.cards[edit.card].name}’s {key}"
        gone = ", which takes it out of the deck" * (edit.path == ("copies",) and not edit.new)
        return f"{edit_place(self.deck, edit)}: change {what} from {old} to {new}{gone}"

    def table(self, index: int) -> Table:
        runs = [each[index] for each in (self.before, self.after) if each]
        match = runs[0].match
        keys: list[Key] = [("unfinished",), ("length",)]
        keys += [("seat", n) for n in range(match.places)] if match.even else [("deck", 0)]
        keys += sorted(
            {key for _, key in self.goals.watched if key[0] in ("card", "strength", "price", "unusable")},
            key=str,
        )
        rows = tuple((measure_name(match, key), *(_figure(run.tally, key) for run in runs)) for key in keys)
        columns = ("Measure", "Before", "After") if self.after else ("Measure", "As it is")
        return Table(
            runs[0].title,
            columns,
            rows,
            f"{runs[0].summary}, with 95% intervals. {match.spec.notice}".strip(),
        )

    def as_json(self) -> dict[str, Any]:
        return {
            "coverage": coverage_json((self.after or self.before)[0].tally) if self.before else None,
            "result": self.result,
            "verified": self.verified,
            "edits": [self._edit_json(edit) for edit in self.edits],
            "before": _runs_json(self.before),
            "after": _runs_json(self.before if self.result == "sound" else self.after),
            "games": self.games,
            "output": str(self.folder) if self.folder else None,
            "findings": [finding.as_json() for finding in self.findings],
        }

    def _edit_json(self, edit: Edit) -> dict[str, Any]:
        place, card = (
            edit_place(self.deck, edit),
            None if edit.card is None else self.deck.cards[edit.card].name,
        )
        where = {"file": place.file, "line": place.line, "sheet": place.sheet, "cell": place.cell}
        return {"card": card, "key": _key(edit), "old": edit.old, "new": edit.new, **where}


def _key(edit: Edit) -> str:
    return f"{edit.path[1]}.{edit.path[2]}" if edit.card is None else str(edit.path[0])


def _figure(tally: Tally, key: Key) -> str:
    if key[0] == "unusable":
        return "yes" if key[1:] in tally.usable else "no"
    if key[0] == "price":
        return "yes" if any(flag.card == key[1] for flag in flags(tally, 0) if flag.kind in WARNED) else "no"
    if key[0] == "strength":
        found = ((each, effect) for each in strengths_of(tally) if (effect := effect_of(each, key)))
        return next((Teller(tally).amount(*each) for each in found), "–")
    if not tally[key].chances:
        return "–"
    return amount(tally[key].mean()) if key == ("length",) else rate(tally[key].share())


def _runs_json(runs: Sequence[Run]) -> dict[str, Any] | None:
    each = [run.as_json() for run in runs]
    findings = [finding.as_json() for finding in merged_findings(runs)]
    return {**(each[0] if len(each) == 1 else {}), "runs": each, "findings": findings} if runs else None


def tune(
    deck: Deck,
    request: Request,
    goals: Goals,
    folder: Path | None = None,
    *,
    locks: Sequence[str] = (),
    budget: int = BUDGET,
    games: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = no_progress,
) -> Tuned:
    """With no `folder`, a mended deck goes under output/ and a sound one is not copied."""
    matches, cautions = plan(deck, request)
    _check_request(deck, matches[0], goals, locks)
    target = folder or _free_folder(deck)
    refuse_overwriting_folder(deck, target)
    tuned, games = Tuned(deck, goals, cautions=cautions), games or _enough_games(goals)
    tuned.cautions += _unsaved(deck, matches[0])
    possible = moves(deck, matches[0].spec, request.rules, [*deck.locked, *locks])
    with open_runner(jobs, scheduler) as runner:
        matches = runner.teach(matches, progress)
        tuner = Tuner(runner, matches, goals, possible, soundness(deck, request), games, budget, progress)
        try:
            _mend(tuned, tuner, runner, matches, progress)
        except KeyboardInterrupt:
            tuned.result = "interrupted"
            tuned.edits, tuned.before, tuned.after = edits_of(tuner.best), [], []
    tuned.games += tuner.played + tuner.further
    if tuned.edits or (folder and tuned.result == "sound"):
        tuned.cautions += write_patched(deck, tuned.edits, target)
        tuned.folder = target
    return tuned


def _mend(tuned: Tuned, tuner: Tuner, runner: Runner, matches: Sequence[Match], progress: Progress) -> None:
    flawed = tuner.examine()
    if flawed:
        tuner.search()
    if not tuner.best:
        tuned.before = [Run(tuner.tally(frozenset(), match.players)) for match in matches]
        tuned.result = "failed" if flawed else "sound"
        return
    for attempt in range(1, PROOFS + 1):
        fresh = [replace(match, seed=match.seed + attempt * FRESH) for match in matches]
        taught = [run.tally.match for run in _prove(tuned, tuner, runner, fresh, progress)]
        again = attempt < PROOFS and tuned.result != "mended" and any(match.lesson for match in taught)
        # Edits that have failed two proofs are given up.
        if not again or not tuner.search_on(taught, afresh=attempt == 2 and tuned.result == "failed"):
            return


def _prove(
    tuned: Tuned, tuner: Tuner, runner: Runner, fresh: Sequence[Match], progress: Progress
) -> list[Run]:
    """Gives the runs of the edited deck. A proof that fails leaves an earlier improvement standing."""
    edits = edits_of(tuner.best)
    decks = (edited(tuned.deck, edits), *fresh[0].decks[1:])
    # In the search, a self-taught bot plays as it learnt on the old deck. For the proof it learns again.
    before, after = (
        [Run(Tally(m, len(fresh))) for m in fresh],
        [Run(Tally(replace(m, decks=decks, lesson=None), len(fresh))) for m in fresh],
    )
    task = "Proving the edits on fresh seeds"
    play_runs(
        runner, before + after, tuner.games, skill=False, progress=lambda _, *done: progress(task, *done)
    )
    tuned.games += sum(run.tally.games + run.tally.further for run in before + after)
    was, now = (
        sum(m.size for run in runs for m in tuned.goals.misses(run.tally, 1)) for runs in (before, after)
    )
    better = now < 0.8 * was or _cards_missed(tuned, after) < _cards_missed(tuned, before) / 2
    worse = _cards_missed(tuned, after) > _cards_missed(tuned, before)
    result = "mended" if not now else "improved" if better and not worse else "failed"
    if result != "failed":
        tuned.result, tuned.edits, tuned.before, tuned.after = result, edits, before, after
    elif not tuned.edits:
        tuned.result, tuned.before = result, before
    return after


def _cards_missed(tuned: Tuned, runs: Sequence[Run]) -> float:
    misses = (miss for run in runs for miss in tuned.goals.misses(run.tally, 1))
    return sum(miss.size for miss in misses if miss.key[0] in OUT_OF_LINE)


def _unsaved(deck: Deck, match: Match) -> list[Finding]:
    if match.game in deck.games and not match.rules:
        return []
    rules = ", ".join(f"{key}: {written(value)}" for key, value in match.rules.items())
    message = "These results hold for a game or rules that the command line gave, and the deck does not name."
    remedy = f"to keep them, write {match.game}: {{{rules}}} under games: in the deck file"
    return [Finding("note", "rules-not-saved", message, remedy, deck.origin.of("games", match.game))]


def _enough_games(goals: Goals) -> int:
    """A narrow goal needs more games to tell whether it is met."""
    halves = [goals.seat, goals.card, (goals.win_rate[1] - goals.win_rate[0]) / 2 if goals.win_rate else None]
    narrowest = min((max(0.1, half) for half in halves if half is not None), default=100)
    return min(5 * GAMES, max(GAMES, 100 * round((130 / narrowest) ** 2 / 100)))


def soundness(deck: Deck, request: Request) -> Callable[[Deck], bool]:
    """An edit may bring no new error or warning from lint, and may cost no player count."""

    def faults(version: Deck) -> Counter[str]:
        return Counter(finding.code for finding in lint_deck(version) if finding.severity != "note")

    known = faults(deck)
    counts = len(plan(deck, replace(request, players=None, bots=None))[0])

    def is_sound(version: Deck) -> bool:
        try:
            seated = plan(version, replace(request, players=None, bots=None))[0]
        except CardforgeError:
            return False
        return len(seated) >= counts and not faults(version) - known

    return is_sound


def _check_request(deck: Deck, match: Match, goals: Goals, locks: Sequence[str]) -> None:
    if goals.win_rate and len(match.decks) < 2:
        raise misuse("bad-option", "--win-rate needs a deck to win against.", "add --against DECK")
    if not match.even and (goals.seat is not None or goals.card is not None):
        raise misuse(
            "bad-option", "Seats and cards are judged only in a mirror match.", "leave out --against"
        )
    names = [name for spec in registry.games(deck).values() for name in lockable(deck, spec)]
    known = set(map(folded, names))
    for index, lock in enumerate((*deck.locked, *locks)):
        card, _, key = lock.rpartition(".")
        if folded(lock) in known or {folded(card), folded(key)} <= known:
            continue
        message = f'The lock "{lock}" is not a card, a field or a rule option.'
        close = nearest(lock, names)
        remedy = (
            f'did you mean "{close}"?' if close else 'write it like "Old Iroko", growth or "Old Iroko.growth"'
        )
        if index < len(deck.locked):
            remedy = renamed_remedy(deck, lock) or renamed_remedy(deck, card) or remedy
            raise refusal("unknown-lock", message, remedy, deck.origin.of("locked", index))
        raise misuse("unknown-lock", message, remedy)


def _free_folder(deck: Deck) -> Path:
    names = (Path("output") / (f"{deck.source.slug}-tuned" + f"-{n}" * (n > 1)) for n in counting(1))
    return next(folder for folder in names if not folder.exists())
