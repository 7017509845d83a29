"""Tune's search beside Optuna's TPE, with the same edits, seeds, objective and number of games.

pip install -e '.[bench]' && python benchmarks/optimiser.py [NUMBER...]
"""

import sys
import tempfile
from collections import defaultdict
from pathlib import Path

import decks
import optuna
from tuning import CASES

from cardforge.jobs.steps.matches import Request, plan
from cardforge.jobs.tune import BUDGET, GAMES, soundness
from cardforge.model.edits import edited
from cardforge.model.results import no_progress
from cardforge.playtest.pools import open_runner
from cardforge.playtest.runs import play_more
from cardforge.playtest.tuning.goals import Goals
from cardforge.playtest.tuning.moves import moves
from cardforge.playtest.tuning.priorities import likely_moves
from cardforge.playtest.tuning.tuner import COST_WEIGHT, Tuner, edits_of

#: The cases of tuning.py whose games are quick.
QUICK = (8, 9, 10)


def missed(tuner: Tuner, chosen: frozenset, players: int) -> float:
    return sum(miss.size for miss in tuner.goals.misses(tuner.tally(chosen, players)))


def with_optuna(tuner: Tuner, players: int, budget: int) -> frozenset:
    """It turns the knobs that our search suspects most, and prunes poor trials early."""
    worst = tuner.goals.misses(tuner.tally(frozenset(), players))[0]
    suspects = [move.target for tier in likely_moves(tuner.deck, tuner.moves, (), worst) for move in tier]
    knobs = list(dict.fromkeys(target for target in suspects if target[1] != ("copies",)))[:8]
    ladders = defaultdict(list)
    for move in sorted(tuner.moves, key=lambda move: move.distance):
        ladders[move.target].append(move)
    pruner = optuna.pruners.SuccessiveHalvingPruner(min_resource=GAMES // 6, reduction_factor=2)
    study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=1), pruner=pruner)
    best, played = (missed(tuner, frozenset(), players), frozenset()), 0
    while played < budget and len(study.trials) < 1000:
        trial = study.ask()
        turned = (n for n in range(len(knobs)) if trial.suggest_categorical(f"turn {n}", [False, True]))
        chosen = frozenset(
            ladders[knobs[n]][trial.suggest_int(f"to {n}", 0, len(ladders[knobs[n]]) - 1)] for n in turned
        )
        if not tuner.is_sound(edited(tuner.deck, edits_of(chosen))):
            study.tell(trial, 100)
            continue
        for games in (GAMES // 6, GAMES // 3, GAMES):
            tally = tuner.tally(chosen, players)
            played += max(0, games - tally.games)
            play_more(tuner.runner, [(tally, games)])
            value = missed(tuner, chosen, players) + COST_WEIGHT * sum(move.cost for move in chosen)
            trial.report(value, games)
            if games < GAMES and trial.should_prune():
                study.tell(trial, state=optuna.trial.TrialState.PRUNED)
                break
        else:
            study.tell(trial, value)
            best = min(best, (value, chosen), key=lambda each: each[0])
    return best[1]


def main() -> None:
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    for number in [int(word) for word in sys.argv[1:]] or QUICK:
        flaw, game, cards, rules, players, stated = CASES[number - 1]
        with tempfile.TemporaryDirectory() as name, open_runner() as runner:
            rival = (
                decks.write(Path(name) / "b", game, decks.smiting(), **rules)
                if "win_rate" in stated
                else None
            )
            deck, request = (
                decks.write(Path(name) / "a", game, cards, **rules),
                Request(players=players, against=rival),
            )
            matches = plan(deck, request)[0]
            space = (
                moves(deck, matches[0].spec, {}, ()),
                soundness(deck, request),
                GAMES,
                BUDGET,
                no_progress,
            )
            ours, peer = (Tuner(runner, matches, Goals(**stated), *space) for _ in range(2))
            ours.examine()
            peer.examine()
            ours.search()
            theirs = with_optuna(peer, players, ours.played - GAMES)
            print(f"{number}. {flaw}, {ours.played - GAMES:,} games each")
            for who, tuner, chosen in (("tune", ours, ours.best), ("Optuna", peer, theirs)):
                print(
                    f"     {who}: {len(edits_of(chosen))} edits, off by {missed(tuner, chosen, players):.1f}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
