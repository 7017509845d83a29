"""Games that bots play from start to end inside the machine, which is crossed into once for a batch."""

from collections.abc import Iterator, Sequence
from itertools import chain, compress
from random import Random

from cardforge.engine.record import Record, Result
from cardforge.rules.play.events import action_of, pass_on, take_words
from cardforge.rules.play.game import RulesGame, table_seed
from cardforge.rules.play.machine import Machine
from cardforge.rules.runtime import memory

_BOTS = {"random": memory.RANDOM, "heuristic": memory.LEARNT, "search": memory.SEARCH}
_FAULTS = {
    memory.ENDLESS: "endless",
    memory.OVERFLOW: "overflow",
    memory.TOO_DEEP: "too-deep",
    memory.TOO_MANY: "too-many",
}


def play_whole(
    game: RulesGame, tables: Sequence[tuple[Random, Sequence[str]]], effort: int, logged: bool
) -> Iterator[Result]:
    """A game for each table's stream and bots. What a batch could use is credited to its first game."""
    size = 1 if logged else memory.MOST_IN_A_BATCH
    waiting = [(*table_seed(rng), *map(_BOTS.__getitem__, bots)) for rng, bots in tables]
    while batch := waiting[:size]:
        seeds = list(chain(*batch))
        with game.machine.reserved() as machine:
            if any(bot != memory.RANDOM for bot in batch[0][2:]):
                game.ready_bot()
            view = machine.array("Work.seeds", len(seeds))
            for at, word in enumerate(seeds):
                view[at] = word
            machine["Work.effort"], machine["Work.logging"], machine["Work.logged"] = effort, logged, 0
            with game.seating():
                machine.run("play_batch", len(batch))
            results = list(_results(game, machine, logged))
            _note_use(game, machine, results[0].record)
            if logged:
                events = results[0].record.events or []
                results[0].actions.extend(action_of(event) for event in events if event["event"] == "choice")
                results[0] = results[0]._replace(cut=machine["Table.events"] >= memory.MOST_EVENTS)
        del waiting[: len(results)]
        yield from results


def _results(game: RulesGame, machine: Machine, logged: bool) -> Iterator[Result]:
    words, at = machine.array("Work.results", machine["Work.results_used"]).tolist(), 0
    players, designs = game.players, [design - 1 for design, _ in game.setting.cards]
    counted = "rounds" in machine.module.uses or "turns" in machine.module.uses
    events, told = take_words(machine), 0
    while at < len(words):
        fault, line, winners, first, length, decisions, rows, written = words[at : at + 8]
        dealt = at + 8 + players
        scores, record = tuple(words[at + 8 : dealt]), Record(logged)
        holders = words[dealt : dealt + len(designs)]
        record.dealt = [
            set(compress(designs, map(player.__eq__, holders))) for player in range(1, players + 1)
        ]
        at = dealt + len(designs) + rows * players
        record.scores = list(zip(*[iter(words[dealt + len(designs) : at])] * players, strict=True))
        won = tuple(seat for seat in range(players) if winners >> (seat + 1) & 1 and not fault)
        stopped = (_FAULTS[fault], line) if fault in _FAULTS else None
        watcher = game.watch(record)
        if written > told:
            pass_on(
                events[told * memory.EVENT_WORDS : (told := written) * memory.EVENT_WORDS],
                machine.module,
                watcher,
            )
        watcher.end(won)
        yield Result(
            not fault,
            won,
            first - 1 if watcher.first is None else watcher.first,
            length if counted else decisions,
            decisions,
            scores,
            record,
            [],
            stopped,
        )


def _note_use(game: RulesGame, machine: Machine, record: Record) -> None:
    program = game.setting.program
    usable = machine.array("Work.usable", len(program.abilities))
    for at, design in enumerate(game.setting.designs):
        for index, sentence in enumerate(design.abilities):
            if any(usable[number] for number in program.printed.get(sentence, ())):
                record.usable.add((at, index))
    reached = machine.array("Work.reached", machine.layout.constants["LINES"] + 1)
    record.lines = {line: bool(how & 2) for line, how in enumerate(reached) if how}
    for flags in (usable, reached):
        flags.cast("B")[:] = bytes(flags.nbytes)
