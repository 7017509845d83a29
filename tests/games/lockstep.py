"""Steps a built-in game's rules file beside the Python rules of the first release.

The rules file leads, and its events give the Python game the same luck. Each decision must go to the same
seat with the same options. Where the file splits one in parts, each part narrows the Python game's actions.
"""

from collections import defaultdict, deque
from contextlib import ExitStack
from random import Random
from unittest.mock import patch

from cardforge.engine.game import OVER
from cardforge.engine.record import Record
from cardforge.rules.play.game import RulesGame
from cardforge.rules.play.watching import Listener
from cardforge.rules.runtime.memory import MOST_EVENTS


class Beside:
    watcher = Listener

    def __init__(self, setting, decks, old_game, rules, moves):
        """`rules` and `moves` are the Python game's modules."""
        self.new_game, self.game = RulesGame(setting, decks, self.watcher), old_game
        self.rules, self.moves, self.choices = rules, moves, 0

    def play(self, seed, new_bots, old_bots=None):
        """By seat, functions of a state that give an action. A seat in `old_bots` plays the Python game."""
        self.new, self.read = self.new_game.start(Random(seed), Record(logged=True)), 0
        self.luck, self.new_bots, self.old_bots = deque(), new_bots, old_bots or {}
        with ExitStack() as patches:
            for holder, name, stand_in in self.stand_ins():
                patches.enter_context(patch.object(holder, name, stand_in))
            self.old = None
            self.listen()
            self.old = self.game.start(Random(seed), Record(logged=True))
            while True:
                while len(legal := self.old.legal_actions()) == 1:
                    self.old.apply(legal[0])
                assert self.old.to_act == self.new.to_act
                self.compare()
                if self.new.to_act == OVER:
                    assert (self.old.winners, self.old.rounds) == (self.new.winners, self.new.rounds)
                    return self.new.winners
                action = self.decide(set(legal))
                if self.read >= MOST_EVENTS:
                    # The log is full, so the Python game could learn no more of the luck.
                    return ()
                self.old.apply(action)

    def decide(self, possible):
        seat = self.new.to_act
        wanted = self.old_bots[seat](self.old) if seat in self.old_bots else None
        while not self.is_decided(possible):
            meaning = {action: possible & self.meaning(each) for action, each in self.new.options.items()}
            assert (self.new.to_act, set().union(*meaning.values())) == (seat, possible)
            assert all(meaning.values())
            assert sum(map(len, meaning.values())) == len(possible)
            if wanted is None:
                action = self.new_bots[seat](self.new)
            else:
                action = next(action for action in meaning if wanted in meaning[action])
            possible = meaning[action]
            self.new.apply(action)
            self.choices += 1
            self.listen()
        return self.settled(possible, wanted)

    def is_decided(self, possible):
        return len(possible) == 1

    def settled(self, possible, wanted):
        return next(iter(possible))

    def listen(self):
        events, self.read = self.new.record.events[self.read :], len(self.new.record.events)
        for event in events:
            self.hear(event)

    def values(self, name):
        with self.new.loaded() as machine:
            at = machine.module.first_variable["player", name]
            return machine.array("Table.variables", at + self.game.players + 1)[at + 1 :].tolist()

    def design(self, name):
        return self.game.names.index(name)

    def sentence(self, option):
        return self.new_game.setting.program.steps.get(option["line"], "")


class Plant(Beside):
    def stand_ins(self):
        self.answered, self.aims, self.has_dealer = False, {}, False

        def shuffle(pack, _):
            dealt, left = list(map(self.design, self.luck.popleft())), pack[:]
            for card in dealt:
                left.remove(card)
            pack[:] = dealt + left

        yield self.rules, "shuffle", shuffle
        yield self.rules, "roll_off", lambda *_, **__: self.luck.popleft()

    def hear(self, event):
        if event["event"] == "set" and event["name"] == "dealer" and not self.has_dealer:
            self.has_dealer = True
            self.luck.append(event["to"]["player"])
        elif event["event"] == "shuffle":
            self.luck.append([])
        elif event["event"] == "move" and event["how"] == "deal":
            self.luck[-1].append(event["card"])
        self.answered |= event["event"] == "cancel"

    def listen(self):
        """The one intended difference: what a cancelled response answered may be answered again."""
        super().listen()
        while self.new.to_act != OVER:
            options = self.new.options
            if self.is_aiming(self.new) and self.new.to_act in self.aims:
                aim, aims = self.aims.pop(self.new.to_act)
                piles = {self.pile(option["of"][-1]): action for action, option in options.items()}
                assert set(piles) == aims
                self.new.apply(piles[aim])
            elif self.answered and self.is_responding(self.new):
                self.new.apply(self.declining(self.new))
            else:
                self.answered &= self.is_aiming(self.new)
                return
            super().listen()

    def decide(self, possible):
        if self.old.phase != self.moves.RESPONDING:
            self.aims = {}
        return super().decide(possible)

    def is_aiming(self, state):
        return state.to_act != OVER and not next(iter(state.options.values()))["line"]

    def is_responding(self, state):
        return state.to_act != OVER and " may play " in self.sentence(next(iter(state.options.values())))

    def declining(self, state):
        return next(action for action, option in state.options.items() if option["declined"])

    def pile(self, part):
        return 2 * part["seat"] + (part["pile"] == "Descend pile")

    def meaning(self, option):
        moves, sentence, legal = self.moves, self.sentence(option), self.old.legal_actions()
        parts = option["of"]
        if option["declined"]:
            return {
                action
                for action in legal
                if action <= moves.PASS and (action == moves.PASS or "As often" in sentence)
            }
        if "ability" in parts[-1]:
            played = {action: moves.enhance_parts(action) for action in legal if action > moves.PASS}
            return {
                action
                for action, (card, index, _) in played.items()
                if self.game.cards[card].abilities[index] == parts[-1]["ability"]
            }
        piles = [self.pile(part) for part in parts if "pile" in part and "card" not in part]
        cards = [self.design(part["card"]) for part in parts if "card" in part]
        kind = 2 if "Enhance" in sentence else 1 if "iscard" in sentence else 0
        return {
            action
            for action in legal
            if (action >= moves.DISCARD) + (action > moves.PASS) == kind and action != moves.PASS
            if cards in ([], [action % moves.VERB]) and piles in ([], [action // moves.VERB])
        }

    def is_decided(self, possible):
        """An Enhance's target is chosen as it resolves, where the Python game asked as it was played."""
        played = {self.moves.enhance_parts(each)[:2] if each > self.moves.PASS else each for each in possible}
        return len(played) == 1

    def settled(self, possible, wanted):
        if len(possible) == 1:
            return next(iter(possible))
        seat, aimed = self.old.to_act, {self.moves.enhance_parts(each)[2]: each for each in possible}
        if wanted is None:
            ahead = self.new.clone()
            while not self.is_aiming(ahead):
                ahead.apply(self.declining(ahead))
            wanted = aimed[self.pile(ahead.options[self.new_bots[seat](ahead)]["of"][-1])]
        self.aims[seat] = (self.moves.enhance_parts(wanted)[2], set(aimed))
        self.listen()
        return wanted

    def compare(self):
        assert self.values("score") == self.old.totals


class Numbered(int):
    """A design's number in the Python game, which also knows which copy it is."""

    copy = 0


class Smiting(Beside):
    class watcher(Listener):
        watched = (
            "lay (a card)",
            "full Health",
            "heal (a card) by (a number)",
            "take a turn",
            "exhaust (a card)",
        )

    def stand_ins(self):
        self.laid, self.heals, self.rolling = ([], []), deque([defaultdict(int)]), False
        state, seats, regain = self.rules.SmitingState, iter(self.laid), self.rules.SmitingState._regain

        def lay_out(_, pack):
            designs, units = {self.game.names[card]: card for card in pack}, []
            for copy, health in next(seats):
                card = Numbered(designs[self.new_game.copies[copy].name])
                card.copy = copy
                units.append(self.moves.Unit(card, health, health))
            width = self.game.options.columns
            return [tuple(units[column::width]) for column in range(width)]

        def regain_the_same(old, seat):
            heals, attacks = self.heals.popleft(), self.luck
            hurt = [unit for column in old.grids[seat] for unit in column if unit.health < unit.rolled]
            self.luck = deque(
                heals.pop(unit.card.copy, 0) for unit in hurt for _ in self.game.traits[unit.card].regains
            )
            regain(old, seat)
            self.luck = attacks

        yield state, "_lay_out", lay_out
        yield state, "_regain", regain_the_same
        yield self.rules, "roll_off", lambda *_: self.new.winners[0] if self.old else self.new.first
        yield type(next(card.health for card in self.game.cards)), "roll", lambda *_: self.luck.popleft()

    def hear(self, event):
        name, values = (event["name"], event["values"]) if event["event"] == "note" else ("", ())
        if name.startswith("lay"):
            self.layer = values[0] - 1
        elif name == "full Health":
            self.laid[self.layer].append(values[:2])
        elif name.startswith("heal"):
            self.heals[-1][values[1]] += values[2]
        elif name == "take a turn":
            self.heals.append(defaultdict(int))
        elif event["event"] == "roll" and self.rolling:
            self.luck.append(event["total"])
        self.rolling = name.startswith("exhaust") or (self.rolling and event["event"] != "roll")

    def meaning(self, option):
        moves, sentence = self.moves, self.sentence(option)
        if option["declined"]:
            return {moves.DECLINE}
        columns = [self.column(part) for part in option["of"]]
        if "swap" in sentence:
            return {moves.SWAP + 100 * min(columns) + max(columns)}
        return {(moves.BLOCK if "block" in sentence else moves.ATTACK) + columns[0]}

    def column(self, part):
        grid = self.old.grids[part["seat"]]
        places = sorted((row, number) for number, column in enumerate(grid) for row in range(len(column)))
        return places[part["position"] - 1][1]

    def compare(self):
        with self.new.loaded() as machine:
            numbers = machine.module.card_numbers
            stored = machine.array("Table.card_numbers", len(self.new_game.copies) * len(numbers))
            units = [unit for grid in self.old.grids for column in grid for unit in column]
            health = [stored[unit.card.copy * len(numbers) + numbers.index("Health")] for unit in units]
        assert health == [unit.health for unit in units]


class Ubiquity(Beside):
    def stand_ins(self):
        def draw(old):
            if not old.deck:
                old.deck, old.discards = (
                    [card for pile in old.discards for card in pile],
                    [()] * self.game.players,
                )
            old.deck.remove(card := self.design(self.luck.popleft()))
            return card

        yield self.rules.UbiquityState, "_draw", draw
        yield self.rules, "roll_off", lambda *_: self.new.to_act

    def hear(self, event):
        if event["event"] == "move" and event["from"] == "stock" and event["how"] == "move":
            self.luck.append(event["card"])

    def meaning(self, option):
        moves, old, parts = self.moves, self.old, option["of"]
        if old.phase != moves.BETTING:
            if option["declined"] or not parts:
                return {moves.STAND} if option["declined"] else set(old.legal_actions()) - {moves.STAND}
            return {
                moves.DISCARD + self.design(parts[0]["card"])
                if "card" in parts[0]
                else moves.NAME_DEALER + parts[0]["player"]
            }
        if parts:
            return {moves.WAGER + parts[0]["number"]}
        owed = moves.WAGER + old._owed(old.to_act)
        return {
            "Dissipate": {moves.DISSIPATE},
            "All in": set(range(moves.WAGER, owed)),
            "Bet or raise": {action for action in old.legal_actions() if action > owed},
        }.get(option["words"], {owed})

    def compare(self):
        assert self.values("purse") == self.old.stacks
