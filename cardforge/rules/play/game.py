"""A compiled game behind the engine's Game and State, which step it one decision at a time."""

from array import array
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import Self

from cardforge.engine.game import OVER, Game, State
from cardforge.engine.options import Options, written
from cardforge.engine.record import Event, Record
from cardforge.model.cards import Card
from cardforge.model.deck import Deck
from cardforge.rules.lower.module import Setting
from cardforge.rules.play.events import Names, action_of, pass_on, take_options, take_words
from cardforge.rules.play.machine import Machine, machine_for
from cardforge.rules.play.teaching import Lesson, learn, load_weights
from cardforge.rules.play.view import View, Viewer, cards_in
from cardforge.rules.play.watching import Listener, Watcher
from cardforge.rules.programs import checked, declared_in
from cardforge.rules.runtime import memory
from cardforge.rules.syntax.declared import setting_key
from cardforge.system.cache import fingerprint


def _cards_of(decks: Sequence[Deck]) -> tuple[list[Card], list[int]]:
    """Each deck's cards once, in an order that no seating changes; and where each deck's begin."""
    distinct = list({id(deck): deck for deck in decks}.values())
    alike = len({deck.name for deck in distinct}) < len(distinct)
    distinct.sort(key=lambda deck: (deck.name, alike and repr(deck.cards)))
    starts = {id(deck): sum(len(each.cards) for each in distinct[:at]) for at, deck in enumerate(distinct)}
    return [card for deck in distinct for card in deck.cards], [starts[id(deck)] for deck in decks]


def _turned(decks: Sequence[Deck]) -> bool:
    """Two decks are compiled one way round, and change places as the table is laid."""
    return len(decks) == 2 and _cards_of(decks)[1][0] > 0


def setting_for(text: str, decks: Sequence[Deck], options: Options, players: int) -> Setting:
    declared = declared_in(text)
    decks = decks[::-1] if _turned(decks) else decks
    cards, starts = _cards_of(decks)
    program, designs = checked(text, cards)
    copies = [
        (starts[seat] + at, seat + 1 if declared.brings_decks else 0)
        for seat in range(players if declared.brings_decks else 1)
        for at, card in enumerate(decks[seat].cards, 1)
        for _ in range(card.copies)
    ]
    values: dict[str, int | str] = {}
    for title, option in declared.options.items():
        value = getattr(options, option.key, option.default)
        values[title] = next((each for each in option.settings if setting_key(each) == written(value)), value)
    key = fingerprint(
        text,
        [each._replace(nouns=frozenset()) for each in designs],
        [sorted(each.nouns) for each in designs],
        copies,
        players,
        values,
    )
    return Setting(program, designs, copies, players, values, key)


def table_seed(rng: Random) -> tuple[int, int]:
    """Saved logs replay by this."""
    return int(rng.random() * 2**31), int(rng.random() * 2**30)


class RulesGame(Game):
    def __init__(self, setting: Setting, decks: Sequence[Deck], watcher: type[Watcher] = Watcher) -> None:
        self.setting, self.watcher = replace(setting, watched=watcher.watched), watcher
        self.players, self.cards = setting.players, _cards_of(decks)[0]
        #: By a card's number, its design. Number 0 is no card.
        self.copies = [self.cards[design - 1] for design, _ in [*setting.cards[:1], *setting.cards]]
        self.turned = _turned(decks)
        #: By a card's number, the player who brings it, or 0.
        self.bringers = [0, *(3 - by if by and self.turned else by for _, by in setting.cards)]
        #: What its `heuristic` bot has learnt. If none is given, the bot learns when it is first asked.
        self.lesson: Lesson | None = None

    @property
    def machine(self) -> Machine:
        return machine_for(self.setting)

    def start(self, rng: Random, record: Record) -> "RulesState":
        return RulesState(self, rng, record)

    @contextmanager
    def seating(self) -> Iterator[None]:
        """While the machine is reserved, each deck starts with the player who brings it to this game."""
        starts = self.machine.array("Fixed.starts_in", len(self.bringers))[1:]
        usual = array("i", starts)
        if self.turned:
            starts[:] = array(
                "i", (self.machine.module.first_pile["deck"] + by - 1 for by in self.bringers[1:])
            )
        try:
            yield
        finally:
            starts[:] = usual

    def watch(self, record: Record) -> Watcher:
        return self.watcher(self, record)

    def asking(self, choice: Event) -> str:
        """The rule or the ability that offers a choice."""
        return choice.get("ability") or self._sentences[choice["line"]]

    @cached_property
    def _sentences(self) -> dict[int, str]:
        return {form.line: form.sentence for form in reversed(self.machine.module.forms)}

    def ready_bot(self) -> None:
        """Put the bot's weights in the machine."""
        if self.lesson is None or not load_weights(self.machine, self.lesson.weights):
            self.lesson = learn(self.machine, 1)
            load_weights(self.machine, self.lesson.weights)


class RulesState(State):
    __slots__ = ("game", "options", "table", "watcher")

    def __init__(self, game: RulesGame, rng: Random, record: Record) -> None:
        super().__init__(rng, record)
        self.game, self.table = game, b""
        #: A clone has none, since it has no past.
        self.watcher: Watcher | None = game.watch(record)
        #: By action, in the machine's order.
        self.options: dict[int, Event] = {}
        with self._running(record.events is not None) as machine:
            with game.seating():
                machine.run("lay_table", *table_seed(rng))
            machine.run("resume")

    @contextmanager
    def loaded(self) -> Iterator[Machine]:
        with self.game.machine.reserved(self.table) as machine:
            machine["Work.logging"] = machine["Work.logged"] = machine["Work.real"] = machine[
                "Work.watching"
            ] = 0
            machine["Work.tracking"] = 1
            for player in range(1, self.game.players + 1):
                machine.array("Work.player", player + 1)[player] = memory.ASKED
            yield machine

    @contextmanager
    def _running(self, logging: bool) -> Iterator[Machine]:
        with self.loaded() as machine:
            machine["Work.logging"], machine["Work.watching"] = logging, self.watcher is not None
            yield machine
            if self.watcher:
                pass_on(take_words(machine), machine.module, self.watcher)
            self.options = {}
            for index, option in enumerate(take_options(machine)):
                self.options.setdefault(action_of(option), option | {"index": index})
            self.table, over = machine.table(), machine["Table.status"] == memory.OVER
            self.to_act = OVER if over else machine["Table.to_act"] - 1
            won = machine["Table.winners"] if over and not machine["Table.fault"] else 0
            self.winners, self.first = (
                tuple(Names(machine.module).seats(won)),
                max(0, machine["Table.first"] - 1),
            )
            self.rounds = machine["Table.round"] or machine["Table.turns"]
        if self.watcher:
            if over:
                self.watcher.end(self.winners)
            else:
                self.watcher.pause()
            self.first = self.first if self.watcher.first is None else self.watcher.first

    def legal_actions(self) -> list[int]:
        return list(self.options)

    def play(self, action: int) -> None:
        with self._running(self.record.events is not None) as machine:
            machine.run("answer", self.options[action]["index"])

    @property
    def asked(self) -> str:
        return self.game.asking(next(iter(self.options.values())))

    def foreseen(self, action: int) -> tuple[Self, list[Event]]:
        """A copy that has taken this action, and the engine's events and notes up to its next decision.

        It meets other dice than the game will.
        """
        twin = self.clone(Random(0))
        twin.record = Record(logged=True)
        twin.watcher = Listener(self.game, twin.record)
        twin.play(action)
        return twin, twin.record.events or []

    def view(self, seat: int) -> View:
        with self.loaded() as machine:
            viewer, options = Viewer(machine, seat), self.options if seat == self.to_act else {}
            asked = self.asked if options else ""
            view = View(seat, tuple(viewer.piles()), tuple(viewer.values()), asked, dict(options))
        return view._replace(own=self.game.watcher.look(self, view))

    def redeal(self, seat: int) -> None:
        with self._running(False) as machine:
            machine["Table.key"], machine["Table.draws"] = table_seed(self.rng)
            machine.run("redeal", seat + 1)
            machine.run("resume")

    def census(self) -> Iterable[Hashable]:
        with self.loaded() as machine:
            design = machine.array("Table.design", len(self.game.setting.cards) + 1)
            return [
                design[card] for pile in range(len(machine.module.piles)) for card in cards_in(machine, pile)
            ]

    def clone(self, rng: Random | None = None) -> Self:
        twin = super().clone(rng)
        if rng:
            with twin.loaded() as machine:
                machine["Table.key"], machine["Table.draws"] = table_seed(rng)
                twin.table = machine.table()
        return twin

    def detach(self) -> None:
        """The table is bytes, and the options are replaced and never changed."""
        self.watcher = None
