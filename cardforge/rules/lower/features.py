"""The features that the self-taught bot sees, all derived from the rules' own names."""

from collections.abc import Iterator, Sequence
from functools import partial

from cardforge.rules.ir.code import Builder, Operand, Value, binary, call, choose, every, negation, value_of
from cardforge.rules.lower.attributes import read
from cardforge.rules.lower.context import Context, fixed, table, work
from cardforge.rules.lower.module import Module
from cardforge.rules.nodes import holds
from cardforge.rules.runtime import memory

SORTS = {
    "": 0, "card": memory.CARD, "pile": memory.PILE, "player": memory.PLAYER, "team": memory.TEAM,
    "number": memory.NUMBER, "word": memory.WORD, "ability": memory.ABILITY,
}  # fmt: skip
#: Past this many, features share rows.
MOST_ROWS = 6000
#: The most words of a field, small numbers, piles and attributes that get features of their own.
_FEW = 16


class Rows:
    """Hands out the rows of one block of features, in a function that is given the block's first."""

    def __init__(self, c: Context, base: Operand) -> None:
        self.c, self.base, self.used = c, value_of(base), 0

    def number(self, amount: Operand) -> None:
        self.c.code.emit("do", Value("call", ("feature", self.base + self.used, value_of(amount)), "f32"))
        self.used += 1

    def one_of(self, which: Value, count: int) -> None:
        at = binary("max", 0, binary("min", which, count - 1))
        self.c.code.emit("do", Value("call", ("feature", self.base + self.used + at, value_of(1)), "f32"))
        self.used += count


class Features:
    def __init__(self, module: Module) -> None:
        self.module = module
        self.sizes: dict[str, int] = {}
        self.rows = 0
        declared = module.declared
        self.kinds = [name for name, kind in declared.piles.items() if kind.sight != "nobody" or kind.owned][
            :_FEW
        ]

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

    def word_index(self, name: str, word: Value) -> tuple[Value, int]:
        """A word's place among those of a card's field."""
        module = self.module
        words = (
            sorted({module.value_of(design, name) for design in module.designs} - {0})[: _FEW - 1]
            if name in module.fields
            else []
        )
        return fixed(
            "lists",
            word
            + module.list_at([words.index(n) + 1 if n in words else 0 for n in range(len(module.words))]),
        ), len(words) + 1

    def seat(self, viewer: Value, player: Value) -> Value:
        """1 for the viewer, 2 for the player on their left, and so on; 0 for nobody."""
        return choose(player, binary("%", player - viewer + self.module.players, self.module.players) + 1, 0)

    def piles(self, viewer: Value) -> Iterator[tuple[str, Value]]:
        """The shared piles, the viewer's own, and those of the player on their left."""
        module = self.module
        for name in self.kinds:
            first, kind = module.first_pile[name], module.declared.piles[name]
            if kind.owned:
                yield name, viewer + (first - 1)
                if kind.sight != "nobody" and module.players > 1:
                    yield name, call("seat_after", viewer, 1) + (first - 1)
            else:
                yield from ((name, value_of(first + at)) for at in range(min(kind.count, 8)))

    def build(self) -> None:
        """After all the rules are lowered, since each form has features of its own."""
        module = self.module
        self.rows = len(module.piles) * (len(module.designs) + 1)
        for name, build in (
            ("table_features", self.table),
            ("advice_features", self.advice),
            ("value_features", self.value),
        ):
            module.function(name, build)
            module.finish()
        starts = []
        for form in module.forms:
            starts.append(self.rows)
            self.rows += 3
            for sort in (*form.sorts, *[""] * module.width)[: module.width]:
                starts.append(self.rows)
                self.rows += self.sizes.get(sort, 0)
        module.function("form_base", partial(self.form_base, module.list_at(starts or [0])))

    def form_base(self, starts: int, code: Builder) -> None:
        form, slot = code.parameter("form"), code.parameter("slot")
        code.give(fixed("lists", form * (self.module.width + 1) + slot + (starts + 1)))

    def card(self, rows: Rows, card: Value) -> None:
        c = rows.c
        for name in self.attributes("card", "number", "flag"):
            rows.number(read(c, "card", name, card))
        for name in self.attributes("card", "word"):
            rows.one_of(*self.word_index(name, read(c, "card", name, card)))

    def player(self, rows: Rows, player: Value) -> None:
        rows.number(call("is_playing", player))
        for name in self.attributes("player", "number", "flag"):
            rows.number(read(rows.c, "player", name, player))
        for name in self.attributes("team", "number"):
            rows.number(read(rows.c, "team", name, fixed("team_of", player)))

    def table(self, code: Builder) -> None:
        module, viewer = self.module, code.parameter("viewer")
        c = Context(module, code, {"you": viewer})
        rows = Rows(c, self.rows)
        for amount in (1, table("turn"), table("round"), table("direction") < 0, call("goal_lead", viewer)):
            rows.number(amount)
        for seat in range(module.players):
            self.player(rows, code.local("player", call("seat_after", viewer, seat)))
        for name in self.attributes("player", "combination"):
            code.set(table("stack_top"), call("push_best", module.number_of("player", name), viewer))
            rows.one_of(Value("load", ("Sets.best_rung", value_of(0))), _FEW)
        for name in self.attributes("shared", "number", "flag", "player", "word", "card"):
            value, sort = (
                code.local("value", read(c, "shared", name, value_of(0))),
                module.declared.attributes["shared", name].sort,
            )
            if sort == "card":
                with code.when(value):
                    self.card(rows, value)
            elif sort in ("player", "word"):
                rows.one_of(
                    *(
                        (self.seat(viewer, value), module.players + 1)
                        if sort == "player"
                        else (value, len(module.words))
                    )
                )
            else:
                rows.number(value)
        for name, pile in self.piles(viewer):
            self.pile(rows, code.local("pile", pile), module.declared.piles[name].sight == "everyone")
        self.rows += rows.used

    def pile(self, rows: Rows, pile: Value, open_: bool) -> None:
        """Its top card if all see it, and the totals of its printed numbers."""
        c, code = rows.c, rows.c.code
        top = code.local("top", table("top", pile))
        if open_:
            with code.when(top):
                self.card(rows, top)
        for name in self.attributes("card", "number"):
            if name in self.module.fields:
                at = self.module.fields.index(name) * (len(self.module.designs) + 1)
                total, card = code.local("total"), code.local("card", top)
                with code.forever() as done:
                    code.jump(done, negation(card))
                    code.set(total, total + fixed("printed", work("recalled", card) + at))
                    code.set(card, table("below", card))
                rows.number(total)
        for name in self.attributes("pile", "number"):
            rows.number(read(c, "pile", name, pile))

    def advice(self, code: Builder) -> None:
        c = Context(self.module, code, {"you": code.parameter("viewer")})
        for how, sign in (("more", 1), ("less", -1), ("fewer", -1)):
            for c.line, node in self.module.program.definitions.get(("advice", how), ()):
                code.do("advise", self.rows, c.value(node) * sign)
                self.rows += 1

    def value(self, code: Builder) -> None:
        module = self.module
        viewer, sort, value, first_card, base = (
            code.parameter(name) for name in ("viewer", "sort", "value", "first_card", "base")
        )
        c = Context(module, code, {"you": viewer})
        for name in dict.fromkeys(each for form in module.forms for each in form.sorts if each):
            with code.when(sort.equals(SORTS[name])):
                rows = Rows(c, base)
                if name == "card":
                    self.chosen_card(rows, viewer, value)
                elif name == "pile":
                    rows.one_of(call("pile_seen_by", viewer, value), len(module.piles))
                    rows.number(table("size", value))
                    self.pile(rows, value, True)
                    self.compared(rows, first_card, [code.local("top", table("top", value))])
                elif name == "player":
                    rows.one_of(self.seat(viewer, value), module.players + 1)
                    self.player(rows, value)
                    rows.number(call("goal_lead", value))
                elif name == "number":
                    rows.number(value)
                    rows.one_of(value, 2 * _FEW)
                else:
                    rows.one_of(
                        value,
                        len(module.words if name == "word" else module.program.abilities) + module.teams + 1,
                    )
                if name in ("number", "word"):
                    self.held_alike(rows, viewer, name, value)
                self.sizes[name] = rows.used

    def chosen_card(self, rows: Rows, viewer: Value, card: Value) -> None:
        module, c, code = self.module, rows.c, rows.c.code
        design = code.local("design", table("design", card))
        rows.one_of(design, len(module.designs) + 1)
        rows.one_of(call("pile_seen_by", viewer, table("pile", card)), len(module.piles))
        self.card(rows, card)
        for _, pile in self.piles(viewer):
            rows.number(call("copies_in", pile, design))
        for sort in ("number", "word"):
            for name in self.attributes("card", sort):
                mine = code.local("mine", read(c, "card", name, card))
                for other in self.attributes("shared", sort):
                    self.against(rows, sort, mine, read(c, "shared", other, value_of(0)))
                if name in module.fields and name not in ("type", "kind"):
                    self.held_alike(rows, viewer, sort, mine, [name])
                    self.hinted(rows, viewer, card, name)
        named = [
            code.local("named", read(c, "shared", name, value_of(0)))
            for name in self.attributes("shared", "card")
        ]
        tops = [
            code.local("top", table("top", pile))
            for name, pile in self.piles(viewer)
            if module.declared.piles[name].sight == "everyone"
        ]
        self.compared(rows, card, [*named, *tops][:6])

    def hinted(self, rows: Rows, viewer: Value, card: Value, name: str) -> None:
        """What the viewer has been told of a card that they do not see."""
        module = self.module
        if "hint" in module.uses:
            at = module.fields.index(name)
            told = binary("&", binary(">>", table("hints", call("slot", viewer, card)), at), 1)
            value = choose(told, call("printed", at, work("true_design", card)), 0)
            rows.one_of(
                *(
                    self.word_index(name, value)
                    if module.declared.attributes["card", name].sort == "word"
                    else (value, _FEW)
                )
            )

    def against(self, rows: Rows, sort: str, mine: Value, theirs: Value) -> None:
        if sort == "word":
            rows.number(every(mine, mine.equals(theirs)))
        else:
            gap = rows.c.code.local("gap", mine - theirs)
            rows.number(gap)
            rows.one_of(choose(gap, choose(gap > 0, 2, 1), 0), 3)

    def compared(self, rows: Rows, card: Value, others: Sequence[Value]) -> None:
        c = rows.c
        for other in others:
            with c.code.when(every(card, other)):
                for sort in ("number", "word"):
                    for name in [
                        name for name in self.attributes("card", sort) if name not in ("type", "kind")
                    ][:3]:
                        self.against(
                            rows,
                            sort,
                            c.code.local("mine", read(c, "card", name, card)),
                            read(c, "card", name, other),
                        )

    def held_alike(
        self, rows: Rows, viewer: Value, sort: str, value: Value, names: Sequence[str] | None = None
    ) -> None:
        """How many cards in the viewer's hand have this value."""
        module, code = self.module, rows.c.code
        hand = module.declared.usual_pile("hand")
        for name in names or [name for name in self.attributes("card", sort) if name in module.fields]:
            if hand and module.declared.piles[hand].owned:
                count, card = (
                    code.local("count"),
                    code.local("card", table("top", viewer + (module.first_pile[hand] - 1))),
                )
                with code.forever() as done:
                    code.jump(done, negation(card))
                    code.set(
                        count,
                        count
                        + call("printed", module.fields.index(name), table("design", card)).equals(value),
                    )
                    code.set(card, table("below", card))
                rows.number(count)
