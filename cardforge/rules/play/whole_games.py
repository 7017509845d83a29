"""Games that bots play from start to end inside the machine, which is crossed into once for a batch."""

from array import array
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, compress
from random import Random
from typing import NamedTuple

from cardforge.engine.record import PLAIN, Record, Result, Use, Variant
from cardforge.rules.play.events import action_of, pass_on, take_words
from cardforge.rules.play.game import RulesGame, table_seed
from cardforge.rules.play.machine import Machine
from cardforge.rules.play.watching import Watcher
from cardforge.rules.runtime import memory

_BOTS = {"random": memory.RANDOM, "heuristic": memory.LEARNT, "search": memory.SEARCH}
_FAULTS = {
    memory.ENDLESS: "endless",
    memory.OVERFLOW: "overflow",
    memory.TOO_DEEP: "too-deep",
    memory.TOO_MANY: "too-many",
}


class Table(NamedTuple):
    stream: Random
    bots: Sequence[str]
    #: Whether it is the second of two varied games on one stream.
    twin: bool = False


def play_whole(
    game: RulesGame, tables: Sequence[Table], effort: int, logged: bool, variant: Variant = PLAIN
) -> Iterator[Result]:
    """What a batch could use, and what became of its cards, is credited to its first game."""
    size = 1 if logged else memory.MOST_IN_A_BATCH
    waiting = list(tables)
    seeds = [(*table_seed(table.stream), *map(_BOTS.__getitem__, table.bots)) for table in tables]
    while batch := waiting[:size]:
        with game.machine.reserved() as machine:
            if set(batch[0].bots) != {"random"}:
                game.ready_bot()
            _write(machine, "Work.seeds", list(chain(*seeds[:size])))
            _write(machine, "Work.twins", [table.twin for table in batch])
            machine["Work.effort"], machine["Work.logging"], machine["Work.logged"] = effort, logged, 0
            with game.seating(), _varying(game, machine, variant):
                machine.run("play_batch", len(batch))
            results = list(_results(game, machine, logged, variant))
            _note_use(game, machine, results[0].record)
            results[0] = results[0]._replace(uses=_uses(machine))
            if logged:
                events = results[0].record.events or []
                results[0].actions.extend(action_of(event) for event in events if event["event"] == "choice")
                results[0] = results[0]._replace(cut=machine["Table.events"] >= memory.MOST_EVENTS)
        del waiting[: len(results)], seeds[: len(results)]
        yield from results


def _write(machine: Machine, name: str, numbers: Sequence[int]) -> None:
    machine.array(name, len(numbers))[:] = array("i", numbers)


@contextmanager
def _varying(game: RulesGame, machine: Machine, variant: Variant) -> Iterator[None]:
    program, blank = game.setting.program, variant.blank
    numbers = program.printed[game.setting.designs[blank[0]].abilities[blank[1]]] if blank else ()
    _write(machine, "Work.blank", [number in numbers for number in range(len(program.abilities))])
    machine["Work.varied"] = variant.varied
    try:
        yield
    finally:
        _write(machine, "Work.blank", [0] * len(program.abilities))
        machine["Work.varied"] = 0


def _uses(machine: Machine) -> dict[int, Use]:
    size, names = machine.layout.constants["DESIGNS"] + 1, ("Work.offered", "Work.picked", "Work.visited")
    uses = dict(enumerate(map(Use, *(machine.array(name, size)[1:] for name in names))))
    for name in names:
        _write(machine, name, [0] * size)
    return uses


def _results(game: RulesGame, machine: Machine, logged: bool, variant: Variant) -> Iterator[Result]:
    words, at = machine.array("Work.results", machine["Work.results_used"]).tolist(), 0
    players, designs = game.players, [design - 1 for design, _ in game.setting.cards]
    counted = "rounds" in machine.module.uses or "turns" in machine.module.uses
    events, told = take_words(machine), 0
    luck, used = machine.array("Work.luck", machine["Work.luck_used"], "f"), 0
    while at < len(words):
        fault, line, winners, first, length, decisions, rows, written, drawn, work = words[at : at + 10]
        dealt = at + 10 + players
        scores, record = tuple(words[at + 10 : dealt]), Record(logged)
        holders = words[dealt : dealt + len(designs)]
        record.dealt = [
            set(compress(designs, map(player.__eq__, holders))) for player in range(1, players + 1)
        ]
        at = dealt + len(designs) + rows * players
        record.scores = list(zip(*[iter(words[dealt + len(designs) : at])] * players, strict=True))
        won = tuple(seat for seat in range(players) if winners >> (seat + 1) & 1 and not fault)
        stopped = (_FAULTS[fault], line) if fault in _FAULTS else None
        watcher = Watcher(game, record) if variant.varied else game.watch(record)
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
            luck=bytes(luck[used : (used := drawn)]),
            work=work,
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
