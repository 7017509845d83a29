"""A position of a built-in game, laid straight into the machine and played by cards' names."""

from contextlib import contextmanager
from itertools import count
from random import Random

from cardforge.engine.record import Record
from cardforge.games import registry
from cardforge.rules.play.view import Viewer, cards_in

ASIDE = 1


class Table:
    def __init__(self, name, decks, players, ready=lambda table: True, **rules):
        """It takes the first seed for which `ready`, which may play on, is true."""
        self.spec = registry.find(name)
        self.game = self.spec.create(decks, self.spec.options(**rules), players)
        for seed in count():
            self.state = self.game.start(Random(seed), Record(logged=True))
            if ready(self):
                return

    @contextmanager
    def changing(self):
        """The step at which the game waits is then taken again from its start."""
        self.laid = set()
        with self.state._running(True) as self.machine:
            yield self
            self.machine["Table.waiting"] = 0
            self.machine.run("resume")

    def array(self, name):
        return self.machine.array(name, len(self.game.copies) * 16)

    def lay(self, pile, seat, *names):
        """From the bottom, in place of what was there. It gives the cards' numbers."""
        module, wanted = self.machine.module, []
        piles = [list(cards_in(self.machine, number)) for number in range(len(module.piles))]
        for name in names:
            owners = ((at, by) for at, by in enumerate(self.game.bringers) if at and at not in self.laid)
            wanted.append(
                next(
                    at
                    for at, by in owners
                    if self.game.copies[at].name == str(name) and by in (0, (seat or 0) + 1)
                )
            )
            self.laid.add(wanted[-1])
        piles[ASIDE] += piles[number := module.first_pile[pile] + (seat or 0)]
        piles = [
            wanted if at == number else [c for c in cards if c not in wanted]
            for at, cards in enumerate(piles)
        ]
        for at, cards in enumerate(piles):
            ends = [0, *cards, 0]
            for key, value in {"bottom": ends[1], "top": ends[-2], "size": len(cards)}.items():
                self.array(f"Table.{key}")[at] = value
            for below, card, above in zip(ends, cards, ends[2:], strict=False):
                seen, owner = (self.array(f"Fixed.{key}")[at] for key in ("sight", "holder"))
                for key, value in {"below": below, "above": above, "pile": at, "seen": seen}.items():
                    self.array(f"Table.{key}")[card] = value
                self.array("Table.owner")[card] = owner or self.array("Table.owner")[card]
        return wanted

    def set(self, name, value, seat=None):
        holder = ("shared", name) if seat is None else ("player", name)
        self.array("Table.variables")[
            self.machine.module.first_variable[holder] + (seat is not None) + (seat or 0)
        ] = value

    def pile(self, name, seat=None):
        with self.state.loaded() as machine:
            return [self.game.copies[card].name for card in Viewer(machine, 0).cards(name, seat)]

    @property
    def words(self):
        return self.spec.words(self.game, ["Ama", "Kofi", "Sena"][: self.game.players])

    @property
    def view(self):
        return self.state.view(self.state.to_act)

    def choices(self):
        """By the words that a person would be shown, in their order."""
        words, view = self.words, self.view
        return {words.action(view, action): action for action in words.in_order(view, [*view.options])}

    def choose(self, *starts):
        for start in starts:
            choices = self.choices()
            (action,) = (
                [choices[start]]
                if start in choices
                else (a for w, a in choices.items() if w.startswith(start))
            )
            self.state.apply(action)
        return self

    def told(self, kind):
        events = (event for event in self.state.record.events if event["event"] == kind)
        return [
            {key: value for key, value in event.items() if key not in ("event", "line")} for event in events
        ]
