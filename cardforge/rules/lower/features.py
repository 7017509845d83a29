"""The features that the self-taught bot sees, all derived from the rules' own names.

They are many, and come in blocks. Teaching keeps the few blocks that bear on each decision.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial

from cardforge.model.dice import Dice
from cardforge.rules.designs import Design
from cardforge.rules.ir.code import (
    Builder,
    Operand,
    Value,
    binary,
    call,
    choose,
    every,
    load,
    negation,
    some,
    value_of,
)
from cardforge.rules.lower.attributes import read
from cardforge.rules.lower.context import Context, fixed, table, work
from cardforge.rules.lower.module import Block, Module
from cardforge.rules.nodes import holds
from cardforge.rules.runtime import memory
from cardforge.rules.runtime.features import DESIGN_ROWS, OUTPUT
from cardforge.rules.runtime.own_bot import MOST_ROLLED

SORTS = {
    "": 0, "card": memory.CARD, "pile": memory.PILE, "player": memory.PLAYER, "team": memory.TEAM,
    "number": memory.NUMBER, "word": memory.WORD, "ability": memory.ABILITY,
}  # fmt: skip
#: Past this many, forms share rows.
_MOST_ROWS = 40_000
#: The most words of a field, small numbers, piles and attributes that get features of their own.
_FEW = 16
#: The cost, in features, of a term or a loop over a pile, and of a search for a best combination.
_LOOP, _SEARCH = 3, 40
_HIGHEST = 2**31 - 1


@lru_cache(maxsize=256)
def _reaching(dice: int | str | Dice) -> list[int]:
    """For each number from 0, in hundredths: the chance of reaching it, and the mean roll up to it."""
    dice = dice if isinstance(dice, Dice) else Dice((), 0)
    # Totals that the bonus lifts past the last number are not told apart, so large dice take no longer.
    top, ways = min(MOST_ROLLED - dice.bonus, 4 * MOST_ROLLED), Counter({0: 1})
    for sides in (sides for count, sides in dice.groups for _ in range(count)):
        before, ways = ways, Counter()
        for total, its in before.items():
            ways.update(dict.fromkeys(range(total + 1, min(top, total + sides + 1)), its))
            ways[top] += its * (sides - max(0, min(sides, top - total - 1)))
    chances = [
        100 * sum(its for total, its in ways.items() if total + dice.bonus >= least) // ways.total()
        for least in range(MOST_ROLLED + 1)
    ]
    return [part for at, chance in enumerate(chances) for part in (chance, sum(chances[1 : at + 1]))]


def chances_by_design(module: Module, field: str) -> int:
    """Where it is listed, by design, where `_reaching` of its dice is listed."""
    return module.by_design(lambda design: module.list_at(_reaching(design.fields.get(field, 0))))


def amounts_by_design(module: Module, field: str) -> int:
    """Where a field's amounts are listed. Dice count as twice their mean."""

    def amount(design: Design) -> int:
        value = design.fields.get(field, 0)
        return round(2 * value.mean) if isinstance(value, Dice) else int(value)

    return module.by_design(amount)


class Rows:
    """A function that adds features, and hands out their rows from the first, which it is given."""

    def __init__(self, module: Module, name: str, things: int) -> None:
        self.code = code = Builder(name)
        self.viewer, self.things = code.parameter("viewer"), [code.parameter("thing") for _ in range(things)]
        self.base, self.used, self.blocks = code.parameter("base"), 0, list[Block]()
        self.c = Context(module, code, {"you": self.viewer})
        module.functions[name] = code.function

    def take(self, count: int) -> Value:
        self.used += count
        return self.base + (self.used - count)

    @contextmanager
    def block(self, outer: bool = False, cost: int = 0) -> Iterator[None]:
        start = self.used
        # Its own row tells it from the first block inside it.
        self.used += outer
        with self.code.when(negation(load("Net.dropped", self.base + start))):
            yield
        self.used = max(self.used, start + 1)
        self.blocks.append(Block(start, self.used, outer, cost))

    def number(self, amount: Operand) -> None:
        self.code.do("feature", self.take(1), amount)

    def one_of(self, which: Value, count: int) -> None:
        self.code.do("mark", self.take(count) + binary("max", 0, binary("min", which, count - 1)))

    def alone(self, amount: Operand, cost: int = 0) -> None:
        with self.block(cost=cost):
            self.number(amount)

    def include(self, other: "Rows", *things: Value, which: Operand = 0, ways: int = 1) -> None:
        """Another function's features, unless a thing is 0. It has rows for each of so many ways."""
        with self.block(outer=True):
            for at in range(self.used, self.used + ways * other.used, other.used or 1):
                self.blocks += [
                    one._replace(start=at + one.start, stop=at + one.stop) for one in other.blocks
                ]
            held = [self.code.local("thing", thing) for thing in things]
            base = self.take(ways * other.used) + value_of(which) * other.used
            with self.code.when(every(*held)):
                self.code.do(other.code.function.name, self.viewer, *held, base)


class Features:
    def __init__(self, module: Module) -> None:
        self.module, self.rows, declared = module, 0, module.declared
        self.functions: dict[str, Rows] = {}
        self.kinds = list(declared.piles)[:_FEW]
        self.design_rows = min(len(module.designs) + 1, DESIGN_ROWS)
        hand = declared.usual_pile("hand")
        self.hand = hand if hand and declared.piles[hand].owned else None
        self.advice = [
            (line, node, sign)
            for how, sign in (("more", 1), ("less", -1), ("fewer", -1))
            for line, node in module.program.definitions.get(("advice", how), ())
        ][: memory.MOST_ADVICE]

    def build(self) -> None:
        """After all the rules are lowered, since each form has features of its own."""
        module = self.module
        position, placing = self.rows_of(self.position, 0, True), self.rows_of(self.placing, 2, True)
        sorts = dict.fromkeys(sort for form in module.forms for sort in form.sorts if sort)
        values = {sort: self.rows_of(partial(self.value, sort), 1, True, sort) for sort in sorts}
        self.place(self.rows_of(self.critic, 0, True))
        bases: list[int] = []
        for at, form in enumerate(module.forms):
            again = at and form.line and form[:2] == module.forms[at - 1][:2] and not form.sorts
            bases.append(bases[-4 - module.width] if again else self.place(position))
            bases += [self.place(None), self.place(None), self.place(placing) if "card" in form.sorts else 0]
            bases += [self.place(values[sort]) if sort else 0 for sort in form.sorts]
            bases += [0] * (module.width - len(form.sorts))
        module.function("form_base", partial(self.form_base, module.list_at(bases or [0])))
        module.function("value_features", partial(self.value_features, values))
        module.function("weigh_advice", self.weigh_advice)

    def rows_of(self, build: Callable[..., None], things: int, whole: bool = False, name: str = "") -> Rows:
        """The function that `build` writes. A `whole` set starts with its mark and its outputs."""
        name = f"{name}_value_features" if name else f"{build.__name__}_features"
        if name not in self.functions:
            rows = self.functions[name] = Rows(self.module, name, things)
            if whole:
                rows.code.do("mark", rows.take(OUTPUT + 1))
            build(rows, *rows.things)
        return self.functions[name]

    def place(self, rows: Rows | None) -> int:
        """The first row for one more set of these features."""
        placed = self.module.blocks
        if rows and self.rows > _MOST_ROWS and (alike := [at for at in placed if placed[at] is rows.blocks]):
            return alike[-1]
        base, placed[self.rows] = self.rows, rows.blocks if rows else []
        self.rows += rows.used if rows else OUTPUT + 1
        return base

    def form_base(self, bases: int, code: Builder) -> None:
        form, place = code.parameter("form"), code.parameter("place")
        code.give(fixed("lists", form * (self.module.width + 4) + place + bases))

    def value_features(self, values: dict[str, Rows], code: Builder) -> None:
        viewer, sort, value, base = (code.parameter(name) for name in ("viewer", "sort", "value", "base"))
        for name, rows in values.items():
            with code.when(sort.equals(SORTS[name])):
                code.do(rows.code.function.name, viewer, value, base)

    def weigh_advice(self, code: Builder) -> None:
        viewer = code.parameter("viewer")
        for at, (_, _, sign) in enumerate(self.advice):
            code.do("advise", at, self.advised(at, viewer) * sign)

    def advised(self, at: int, player: Value) -> Value:
        def build(code: Builder) -> None:
            line, node, _ = self.advice[at]
            code.give(Context(self.module, code, {"you": code.parameter("player")}, line).value(node))

        return call(self.module.function(f"advice_{at}", build), player)

    # What the rules name

    def attributes(self, holder: str, *sorts: str) -> list[str]:
        """Those that can be read without rolling dice."""
        definitions = self.module.program.definitions
        return [
            name
            for (whose, name), one in self.module.declared.attributes.items()
            if whose == holder
            and one.sort in sorts
            and one.kind != "option"
            and (whose, name) != ("card", "name")
            if not holds(tuple(definitions.get(("term", holder, name), ())), "roll", "roll-field")
        ][:_FEW]

    def printed(self, *sorts: str) -> list[str]:
        """Fields, but for words that no card has."""
        names = [name for name in self.attributes("card", *sorts) if name in self.module.fields]
        return [name for name in names if name not in self.attributes("card", "word") or self.words(name)]

    def plain_numbers(self, *sorts: str) -> list[str]:
        """A card's, which are quick to read."""
        attributes = self.module.declared.attributes
        return [name for name in self.attributes("card", *sorts) if attributes["card", name].kind != "term"]

    def ability_kind(self, place: int, design: Design) -> int:
        """For a design's first or second ability: from 1, what sets it off or what it changes."""
        program = self.module.program
        hooks = list(dict.fromkeys(each.hook for each in program.abilities))
        numbers = [number for each in design.abilities for number in program.printed.get(each, ())[:1]]
        return sum(
            1 + hooks.index(program.abilities[n].hook) % (2 * _FEW - 1) for n in numbers[place : place + 1]
        )

    def amount(self, name: str, card: Value) -> Value:
        return fixed("lists", table("design", card) + amounts_by_design(self.module, name))

    def words(self, name: str) -> list[int]:
        module = self.module
        return sorted({module.value_of(design, name) for design in module.designs} - {0})[: _FEW - 1]

    def word_index(self, name: str, word: Value) -> tuple[Value, int]:
        """A word's place among those of a card's field."""
        words = self.words(name)
        places = [words.index(n) + 1 if n in words else 0 for n in range(len(self.module.words))]
        return fixed("lists", word + self.module.list_at(places)), len(words) + 1

    def seat(self, viewer: Value, player: Value) -> tuple[Value, int]:
        """1 for the viewer, 2 for the player on their left, and so on; 0 for nobody."""
        players = self.module.players
        return choose(player, binary("%", player - viewer + players, players) + 1, 0), players + 1

    def kind_of(self, pile: Value) -> tuple[Value, int]:
        kinds = [self.kinds.index(each.name) if each.name in self.kinds else 0 for each in self.module.piles]
        return fixed("lists", pile + self.module.list_at(kinds)), len(self.kinds)

    def own(self, name: str, player: Value) -> Value:
        return player + (self.module.first_pile[name] - 1)

    def piles(self, viewer: Value, only_open: bool = False) -> Iterator[tuple[Value, bool]]:
        """The shared piles, the viewer's own, and the next player's; and whether each shows a top card."""
        module = self.module
        for name in self.kinds:
            first, kind = module.first_pile[name], module.declared.piles[name]
            if kind.owned:
                found = [self.own(name, viewer)]
                found += [self.own(name, call("seat_after", viewer, 1))] * (module.players > 1)
            else:
                found = [value_of(first + at) for at in range(min(kind.count, 8) * (kind.sight != "nobody"))]
            has_top = kind.sight == "everyone" and ("width", name) not in module.program.definitions
            if has_top or not only_open:
                yield from ((pile, has_top) for pile in found)

    def player_numbers(self, c: Context) -> Iterator[Callable[[Value], Value]]:
        yield partial(call, "is_playing")
        for name in self.attributes("player", "number", "flag"):
            yield partial(read, c, "player", name)
        for name in self.attributes("team", "number"):
            yield lambda player, name=name: read(c, "team", name, fixed("team_of", player))  # type: ignore[misc]
        for name in self.kinds:
            if self.module.declared.piles[name].owned:
                yield lambda player, name=name: table("size", self.own(name, player))  # type: ignore[misc]

    def named_cards(self, rows: Rows) -> list[Value]:
        """Such as "the target". One that has an earlier name too is 0."""
        named: list[Value] = []
        for name in self.attributes("shared", "card")[:6]:
            card = rows.code.local("named", read(rows.c, "shared", name, value_of(0)))
            rows.code.set(card, choose(some(*map(card.equals, named)), 0, card))
            named.append(card)
        return named

    def held(self, rows: Rows, name: str, low: Operand, high: Operand) -> Value:
        """How many cards in the viewer's hand have such a value in this field."""
        if not self.hand:
            return value_of(0)
        return call(
            "count_between", self.own(self.hand, rows.viewer), self.module.fields.index(name), low, high
        )

    # Positions

    def position(self, rows: Rows) -> None:
        rows.include(self.rows_of(self.table, 0))
        for name in self.attributes("player", "combination"):
            with rows.block(cost=_SEARCH):
                mine = self.combination(rows, name, rows.viewer, 4)
                # With their own cards blank, this is what the shared cards make for everyone.
                shared = self.combination(rows, name, call("seat_after", rows.viewer, 1), 0)
                rows.one_of(
                    binary("min", shared, _FEW - 1) * _FEW + binary("min", mine, _FEW - 1), _FEW * _FEW
                )
        for at in range(len(self.advice)):
            rows.alone(self.advised(at, rows.viewer), _SEARCH // 2)
        topic = work("topic_card")
        named = some(*map(topic.equals, self.named_cards(rows)))
        rows.include(self.rows_of(self.chosen_card, 1), choose(named, 0, topic))
        rows.include(self.rows_of(self.chosen_pile, 1), work("topic_pile"))

    def critic(self, rows: Rows) -> None:
        code = rows.code
        with rows.block():
            rows.one_of(work("prompt"), len(self.module.forms) + 1)
        rows.include(self.rows_of(self.table, 0))
        for at, (_, node, _) in enumerate(self.advice):
            rows.alone(self.advised(at, rows.viewer))
            if not holds(node, "chance"):
                self.others(rows, partial(self.advised, at))
        for name in self.attributes("player", "combination"):
            with rows.block(cost=_SEARCH):
                self.combination(rows, name, rows.viewer, 0)
            with rows.block():
                code.do("rank_players", self.module.number_of("player", name), 0)
                mine = code.local("mine", work("standing", rows.viewer))
                above = code.local("above")
                with code.counting(1, self.module.players + 1) as other:
                    code.set(above, above + (work("standing", other) > mine))
                rows.one_of(above, self.module.players)

    def table(self, rows: Rows) -> None:
        module, c, viewer = self.module, rows.c, rows.viewer
        for amount in (table("turn"), table("round"), table("direction"), call("goal_lead", viewer)):
            rows.alone(amount)
        for number in self.player_numbers(c):
            rows.alone(number(viewer))
            self.others(rows, number)
        for name in self.attributes("shared", "number", "flag", "player", "word"):
            value, sort = (
                read(c, "shared", name, value_of(0)),
                module.declared.attributes["shared", name].sort,
            )
            if sort in ("player", "word"):
                with rows.block():
                    value = rows.code.local("value", value)
                    rows.one_of(*self.seat(viewer, value) if sort == "player" else (value, len(module.words)))
            else:
                rows.alone(value)
        for card in (named := self.named_cards(rows)):
            rows.include(self.rows_of(self.card, 1), card)
            for other in named if self.printed("dice") else ():
                if other is not card:
                    rows.include(self.rows_of(self.rolled_against, 2), card, other)
        for name in self.kinds:
            if not module.declared.piles[name].owned:
                rows.alone(table("size", module.first_pile[name]))
        for pile, is_open in self.piles(viewer):
            rows.include(self.rows_of(self.contents, 1), pile)
            if is_open:
                rows.include(self.rows_of(self.top, 1), pile)

    def others(self, rows: Rows, number: Callable[[Value], Value]) -> None:
        """A number of the next player's and of a partner's, and its total and highest among the others."""
        module, code, viewer = self.module, rows.code, rows.viewer
        near = [call("seat_after", viewer, 1)] * (module.players > 1)
        for player in near + [call("partner", viewer)] * (1 < module.teams < module.players):
            with rows.block():
                rows.number(number(code.local("player", player)))
        if module.players > 2:
            with rows.block(cost=module.players):
                total, most = code.local("total"), code.local("most", memory.LOWEST)
                with code.counting(1, module.players) as seats:
                    amount = code.local(
                        "amount", number(code.local("player", call("seat_after", viewer, seats)))
                    )
                    code.set(total, total + amount)
                    code.set(most, binary("max", most, amount))
                rows.number(total)
                rows.number(most)

    def combination(self, rows: Rows, name: str, player: Value, numbers: int) -> Value:
        """Its line in the list, which is also given, and so many of the numbers by which it is compared."""
        code = rows.code
        start = code.local("start", call("push_best", self.module.number_of("player", name), player))
        rung = code.local("rung", load("Sets.best_rung"))
        rows.number(rung)
        rows.one_of(rung, _FEW)
        for at in range(1, numbers + 1):
            part = code.local("part", table("stack", start + at))
            rows.number(choose(every(table("stack", start) > at, part.differs(memory.LOWEST)), part, 0))
        code.set(table("stack_top"), start)
        return rung

    # Piles

    def contents(self, rows: Rows, pile: Value) -> None:
        module = self.module
        with rows.block(cost=_SEARCH // 2):
            rows.code.do("mark_designs", pile, rows.take(self.design_rows))
        for name in self.printed("number", "dice"):
            rows.alone(call("total_in", pile, amounts_by_design(self.module, name)), _LOOP)
        for name in self.printed("word"):
            if len(words := self.words(name)) <= 6:
                with rows.block(cost=_LOOP * len(words)):
                    for word in words:
                        alike = module.by_design(lambda each: module.value_of(each, name) == word)  # noqa: B023
                        rows.number(call("total_in", pile, alike))
        for name in self.attributes("pile", "number"):
            rows.alone(read(rows.c, "pile", name, pile))

    def top(self, rows: Rows, pile: Value) -> None:
        rows.include(self.rows_of(self.card, 1), table("top", pile))
        rows.include(self.rows_of(self.among_held, 1), table("top", pile))

    def chosen_pile(self, rows: Rows, pile: Value) -> None:
        with rows.block():
            rows.one_of(call("pile_seen_by", rows.viewer, pile), len(self.module.piles))
        rows.alone(table("size", pile))
        kind, kinds = self.kind_of(pile)
        rows.include(self.rows_of(self.top, 1), pile, which=kind, ways=kinds)
        rows.include(self.rows_of(self.contents, 1), pile)

    # Cards

    def card(self, rows: Rows, card: Value) -> None:
        module, c, plain = self.module, rows.c, self.plain_numbers("number", "flag")
        with rows.block():
            for name in plain:
                rows.number(read(c, "card", name, card))
            for name in self.printed("dice"):
                rows.number(self.amount(name, card))
        for name in self.attributes("card", "number", "flag"):
            if name not in plain:
                rows.alone(read(c, "card", name, card), _LOOP)
        with rows.block():
            first = rows.take(_FEW * 2)
            for place in range(2):
                kinds = module.by_design(partial(self.ability_kind, place))
                rows.code.do("mark", first + fixed("lists", table("design", card) + kinds))
        for name in self.printed("word"):
            with rows.block():
                rows.one_of(*self.word_index(name, read(c, "card", name, card)))

    def among_held(self, rows: Rows, card: Value) -> None:
        """How the card stands among those in the viewer's hand."""
        for name in self.printed("number", "word") if self.hand else ():
            mine = read(rows.c, "card", name, card)
            ranges = [(mine, mine)]
            if self.module.declared.attributes["card", name].sort == "number":
                ranges += [(value_of(memory.LOWEST), mine - 1), (mine + 1, value_of(_HIGHEST))]
            for low, high in ranges:
                with rows.block(cost=_LOOP):
                    count = rows.code.local("count", self.held(rows, name, low, high))
                    rows.number(count)
                    rows.one_of(count, 3)

    def chosen_card(self, rows: Rows, card: Value) -> None:
        module, c, viewer = self.module, rows.c, rows.viewer
        design = rows.code.local("design", table("design", card))
        with rows.block():
            rows.one_of(binary("%", design, DESIGN_ROWS), self.design_rows)
        with rows.block():
            rows.one_of(call("pile_seen_by", viewer, table("pile", card)), len(module.piles))
        if any(what[0] == "width" for what in module.program.definitions):
            with rows.block():
                rows.number(table("row", card))
                rows.one_of(table("column", card), _FEW)
        rows.include(self.rows_of(self.card, 1), card)
        rows.include(self.rows_of(self.among_held, 1), card)
        for pile, _ in self.piles(viewer):
            rows.alone(call("copies_in", pile, design))
        for sort in ("number", "word"):
            for name in self.attributes("card", sort):
                for shared in self.attributes("shared", sort):
                    with rows.block():
                        self.against(
                            rows, sort, read(c, "card", name, card), read(c, "shared", shared, value_of(0))
                        )
        for name in self.printed("number", "word") if "hint" in module.uses else ():
            self.hinted(rows, card, name)
        named = self.named_cards(rows)
        for other in named if self.printed("dice") else ():
            rows.include(self.rows_of(self.rolled_against, 2), card, other)
        tops = [table("top", pile) for pile, _ in self.piles(viewer, only_open=True)]
        for other in [work("topic_card"), *named, *tops][:10]:
            rows.include(self.rows_of(self.compared, 2), card, other)

    def hinted(self, rows: Rows, card: Value, name: str) -> None:
        """What the viewer has been told of a card that they do not see."""
        at = self.module.fields.index(name)
        told = binary("&", binary(">>", table("hints", call("slot", rows.viewer, card)), at), 1)
        value = choose(told, call("printed", at, work("true_design", card)), 0)
        is_word = self.module.declared.attributes["card", name].sort == "word"
        with rows.block():
            rows.one_of(*self.word_index(name, value) if is_word else (value, _FEW))

    def against(self, rows: Rows, sort: str, mine: Value, theirs: Value) -> None:
        if sort == "word":
            rows.number(every(mine, mine.equals(theirs)))
        else:
            gap = rows.code.local("gap", mine - theirs)
            rows.number(gap)
            rows.one_of((gap > 0) - (gap < 0) + 1, 3)

    def compared(self, rows: Rows, card: Value, other: Value) -> None:
        c = rows.c
        for name in self.printed("number", "word"):
            sort = self.module.declared.attributes["card", name].sort
            mine, theirs = (read(c, "card", name, each) for each in (card, other))
            with rows.block():
                self.against(rows, sort, mine, theirs)
            if sort == "number" and self.hand:
                with rows.block(cost=_LOOP):
                    low, high = binary("min", mine, theirs) + 1, binary("max", mine, theirs) - 1
                    between = rows.code.local("between", self.held(rows, name, low, high))
                    rows.number(between)
                    rows.one_of(between, 3)

    def rolled_against(self, rows: Rows, card: Value, other: Value) -> None:
        """The chance that the other card's dice reach a number of this one's, and what is then at stake."""
        module, code = self.module, rows.code
        for dice in self.printed("dice"):
            starts = chances_by_design(module, dice)
            for name in self.plain_numbers("number"):
                with rows.block():
                    number = binary("max", 0, binary("min", read(rows.c, "card", name, card), MOST_ROLLED))
                    at = code.local("at", fixed("lists", table("design", other) + starts) + number * 2)
                    rows.number(fixed("lists", at))
                    rows.number(fixed("lists", at + 1))
                    for field in self.printed("number", "dice"):
                        rows.number(fixed("lists", at) * self.amount(field, card))

    def placing(self, rows: Rows, card: Value, pile: Value) -> None:
        """A card together with the pile that it might go to, for each kind of pile."""
        kind, kinds = self.kind_of(pile)
        with rows.block():
            design = binary("%", table("design", card), DESIGN_ROWS)
            rows.one_of(kind * self.design_rows + design, kinds * self.design_rows)
        rows.include(self.rows_of(self.card, 1), card, which=kind, ways=kinds)
        rows.include(self.rows_of(self.compared, 2), card, table("top", pile), which=kind, ways=kinds)

    # The other values of an option

    def value(self, sort: str, rows: Rows, value: Value) -> None:
        module = self.module
        if sort == "card":
            rows.include(self.rows_of(self.chosen_card, 1), value)
        elif sort == "pile":
            rows.include(self.rows_of(self.chosen_pile, 1), value)
        elif sort == "player":
            with rows.block():
                rows.one_of(*self.seat(rows.viewer, value))
            for number in self.player_numbers(rows.c):
                rows.alone(number(value))
            rows.alone(call("goal_lead", value))
        elif sort == "number":
            first, last = (work("values", work("option", at) * module.width) for at in (0, work("count") - 1))
            with rows.block():
                rows.number(value)
                rows.one_of(value, 2 * _FEW)
            with rows.block():
                rows.number(call("divided", (value - first) * 8, last - first, 0))
                rows.one_of(value.equals(first) + value.equals(last) * 2, 3)
        else:
            with rows.block():
                rows.one_of(
                    value,
                    len(module.words if sort == "word" else module.program.abilities) + module.teams + 1,
                )
        for name in self.printed(sort) if sort in ("number", "word") else ():
            rows.alone(self.held(rows, name, value, value))
