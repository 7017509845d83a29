"""Checked steps, put back into words."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from cardforge.rules.check.program import Program, Step
from cardforge.rules.nodes import Node, holds
from cardforge.rules.understood.phrases import PhraseWords

_ACTIONS = {
    "gather": "gather {0} into {1}", "shuffle": "shuffle {0}", "shuffle-into": "shuffle {0} into {1}",
    "deal": "deal {0} to {1}", "swap": "swap {0} with {1}", "swap-piles": "swap {0} with {1}",
    "hint": "tell {2} the {1} of {0}", "reorder": "put {0} in any order",
    "attach": "attach {0} to {1}", "spend": "spend {0} from {1}", "pay": "pay {0} from {1} to {2}",
    "pay-in-full": "pay {0} from {1} to {2}",
    "split": "split {0} among {1}", "skip": "make {0} skip a turn", "team-ends": "make {0} {1}",
    "announce": "announce an ability", "resolve": "resolve the ability", "cancel": "cancel what this answers",
    "extra-turn": "take another turn", "next-up": "take the next turn", "reverse": "reverse the turn order",
    "end-game": "end the game", "leave": "leave the game", "win": "win", "lose": "lose", "stop": "stop here",
    "stop-loop": "stop repeating", "nothing": "do nothing", "say": 'say "{0}"',
}  # fmt: skip
_HEADERS = {
    "if": "if {0}", "if-can": "if you can", "while": "while {0}", "repeat": "{0} times",
    "up-to-times": "up to {0} times", "often": "as often as you like", "as": "as {0}", "for-each": "for {0}",
    "for-player": "for {0}",
    "for-column": "for each column in {0}", "for-number": "for each number from {0} to {1}",
    "for-value": "for each {0}", "together": "at the same time", "respond": "in response",
    "rounds": "in rounds", "turns": "in turns", "labels": "choose one",
}  # fmt: skip
_PERIODS = {0: "round", 1: "turn"}


def third_person(action: str) -> str:
    verb, space, rest = action.partition(" ")
    ending = "es" if re.search("(?:s|sh|ch|x|o)$", verb) else "s"
    return re.sub("(?<=[^aeiou])ys$", "ies", verb + ending) + space + rest


class StepWords(PhraseWords):
    def __init__(self, program: Program, lasting: Callable[[int, Node | None], str]) -> None:
        super().__init__(program)
        self.lasting = lasting

    def lines(self, statements: Iterable[Node]) -> str:
        return "; then ".join(self.statement(each[3]) for each in statements).replace(
            "; then otherwise", "; otherwise"
        )

    def statement(self, node: Node) -> str:
        if node[0] == "label":
            return f'"{node[1]}", to {self.lines(node[3])}'
        if node[0] == "steps":
            return ", then ".join(self.group(subject, items) for subject, _, items in node[1])
        header, inside = self.header(node[1]), self.lines(node[2])
        return f"{header}, ({inside})" if node[2][1:] else f"{header}, {inside}"

    def header(self, node: Node) -> str:
        if node[0] == "otherwise":
            return f"otherwise {self.header(node[1])}" if node[1] else "otherwise"
        return (
            f"if {self.condition(node[1])}" if node[0] == "if" else self.filled(_HEADERS[node[0]], node[1:])
        )

    def group(self, subject: Node | None, items: Sequence[Node]) -> str:
        who = self.words(subject) if subject else ""
        outer, self.actor = self.actor, "that player" if subject else self.actor
        told = []
        for may, until, times, steps in items:
            words = " or ".join(map(self.step, steps))
            words = f"{'' if who else 'you '}may {words}" if may else third_person(words) if who else words
            words += (
                f" until {self.condition(until)}"
                if until
                else f", {self.words(times)} times"
                if times
                else ""
            )
            told.append(words)
        self.actor = outer
        return f"{who} {', then '.join(told)}".strip()

    def step(self, step: Step) -> str:
        self.bind((*step.before, *step.after))
        words = self.action(step.action)
        if not step.how_many:
            return words
        most = self.words(step.how_many[1])
        most = "any number of" if most == "1000" else most if step.how_many[0] == "just" else f"up to {most}"
        return f"{words}, for {most} cards"

    def _can(self, player: Node, step: Any) -> str:
        return f"{self.words(player)} can {self.step(step)}"

    def call(self, verb: int, parts: Iterable[str]) -> str:
        words = self.program.declared.verbs[verb].words
        return (
            " ".join(f"{word} {part}" for word, part in zip(words, (*parts, ""), strict=True))
            .replace("  ", " ")
            .strip()
        )

    def action(self, node: Node) -> str:
        match node:
            case ("call", verb, *parts):
                return self.call(verb, [self.words(part) for part in parts])
            case ("lasting", number, whose_turn):
                return self.lasting(number, whose_turn)
            case ("move", card, pile, facing, how):
                words = self.filled(
                    "move {0} to the bottom of {1}" if how else "move {0} to {1}", (card, pile)
                )
                return words + {1: ", face down", 2: ", face up"}.get(facing, "")
            case ("turn-face", card, facing):
                return f"turn {self.words(card)} face {'down' if facing == 1 else 'up'}"
            case ("show", card, to):
                looks = to == ("actor",)
                return (
                    f"look at {self.words(card)}"
                    if looks
                    else f"show {self.words(card)} to {self.words(to or 'everyone')}"
                )
            case ("add" | "subtract", amount, place, limit):
                words = self.filled(
                    "add {0} to {1}" if node[0] == "add" else "take {0} from {1}", (amount, place)
                )
                return words + (
                    f", to {'at most' if limit[0] == 'min' else 'at least'} {self.words(limit[1])}"
                    if limit
                    else ""
                )
            case ("assign", place, value) if self.program.declared.attributes[place[1:3]].sort == "flag":
                return f"make it so that {self.words(place if value else ('not', place))}"
            case ("assign", place, value):
                return self.filled("set {0} to {1}", (place, value))
            case ("chosen", thing, place):
                rolled = thing[0] == "var" and self.binders[thing[1]].source[0] == "roll"
                return f"{'make' if rolled else 'choose'} {self.words(thing)}" + (
                    f" as {self.words(place)}" if place else ""
                )
            case ("cut-short", 3):
                return "end the game"
            case ("skip", ("actor",)) | ("skip-or-end", *_):
                return "skip a turn"
            case ("cut-short", what):
                return f"end the {'turn' if what == 1 else 'round'}"
            case ("use-up", span):
                rounds = holds(self.program.play, "rounds")
                return f"use this up for the {_PERIODS[span] if span or rounds else 'game'}"
        return self.filled(_ACTIONS[node[0]], node[1:])
