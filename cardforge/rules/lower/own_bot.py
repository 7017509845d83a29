"""Links a hand-written bot into a game, giving a meaning to what `runtime.own_bot` lets it ask."""

import re
from collections import Counter
from contextlib import suppress
from importlib import import_module

from cardforge.model.dice import Dice
from cardforge.rules.designs import Design, key_of
from cardforge.rules.ir.code import Builder, Value, call, value_of
from cardforge.rules.ir.linking import linked_functions
from cardforge.rules.lower.attributes import read
from cardforge.rules.lower.context import Context, fixed, table
from cardforge.rules.lower.features import amounts_by_design, chances_by_design
from cardforge.rules.lower.module import Module
from cardforge.rules.runtime.own_bot import NOT_KNOWN


def link(module: Module) -> None:
    if module.setting.own_bot:
        module.functions |= linked_functions(import_module(module.setting.own_bot), _Questions(module))
    else:
        module.function("own_choice", lambda code: _ignoring(code, 1))
        module.function("own_notice", lambda code: _ignoring(code, 2))


def _ignoring(code: Builder, parameters: int) -> None:
    for _ in range(parameters):
        code.parameter("unused")
    code.give(NOT_KNOWN)


def _of_design(card: Value, start: int) -> Value:
    return fixed("lists", table("design", card) + start)


class _Questions:
    def __init__(self, module: Module) -> None:
        self.module = module

    def of_card(self, code: Builder, name: str, card: Value) -> Value:
        return read(Context(self.module, code), "card", name, card)

    def of_player(self, code: Builder, name: str, player: Value) -> Value:
        return read(Context(self.module, code), "player", name, player)

    def of_table(self, code: Builder, name: str) -> Value:
        return read(Context(self.module, code), "shared", name, value_of(0))

    def pile_of(self, _: Builder, name: str, player: Value) -> Value:
        return player + (self.module.first_pile[name] - self.module.declared.piles[name].owned)

    def says(self, _: Builder, words: str, form: Value) -> Value:
        found = [
            int(each.line > 0 and key_of(words) in key_of(each.words or each.sentence))
            for each in self.module.forms
        ]
        if not any(found):
            raise LookupError(f'no choice in the rules says "{words}"')
        return fixed("lists", form + self.module.list_at(found))

    def is_a(self, _: Builder, noun: str, card: Value) -> Value:
        return _of_design(card, self.module.by_design(lambda design: key_of(noun) in design.nouns))

    def copies_of(self, _: Builder, card: Value) -> Value:
        copies = Counter(design for design, _ in self.module.setting.cards)
        return _of_design(
            card, self.module.list_at([copies[at] for at in range(len(self.module.designs) + 1)])
        )

    def rank_by(self, _: Builder, field: str, card: Value) -> Value:
        module = self.module
        values = sorted({module.value_of(design, field) for design in module.designs})
        ranks = {value: at * 16 // max(16, len(values)) for at, value in enumerate(values)}
        return _of_design(card, module.by_design(lambda design: ranks[module.value_of(design, field)]))

    def twice_mean(self, _: Builder, field: str, card: Value) -> Value:
        return _of_design(card, amounts_by_design(self.module, field))

    def twice_printed(self, _: Builder, pattern: str, card: Value) -> Value:
        def total(design: Design) -> int:
            played = (each for each in design.abilities if each in self.module.program.printed)
            amount = 0.0
            said = " ".join(text for each in played for text in each.meanings or (each.text,))
            for text in re.findall(pattern, said, re.I):
                with suppress(ValueError):
                    amount += int(text) if text.isdecimal() else Dice.parse(text).mean
            return round(2 * max(0, min(amount, 10**6)))

        return _of_design(card, self.module.by_design(total))

    def chance_to_roll(self, _: Builder, field: str, card: Value, number: Value) -> Value:
        return fixed("lists", _of_design(card, chances_by_design(self.module, field)) + number * 2)

    def find_best(self, code: Builder, name: str, player: Value) -> Value:
        code.set(table("stack_top"), call("push_best", self.module.number_of("player", name), player))
        return value_of(0)
