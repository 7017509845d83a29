"""What can be told from how a whole file uses its verbs and numbers."""

from collections.abc import Iterable, Mapping
from typing import Any

from cardforge.rules.nodes import EVERYONE, Node, holds, replaced, walk
from cardforge.rules.syntax.declared import Declared
from cardforge.rules.syntax.words import stems

_OTHERS = ("opponent", "rival", "they", "neighbour", "owner", "those")
_MONEY = [stems(word) for word in ("chips", "coins", "money", "gold", "cash", "counters")]
_POTS = [stems(word) for word in ("pot", "side pot", "main pot", "jackpot", "kitty", "pool")]


def calls_in(node: Any) -> set[int]:
    return {each[1] for each in walk(node) if each[0] == "call" and isinstance(each[1], int)}


def reaching(start: Iterable[int], callees: Mapping[int, set[int]]) -> set[int]:
    """These verbs, and all that call them."""
    found = set(start)
    while more := {verb for verb, called in callees.items() if called & found} - found:
        found |= more
    return found


def moving_verbs(bodies: list[Node]) -> set[int]:
    direct = (number for number, body in enumerate(bodies) if holds(body, "move", "choose"))
    return reaching(direct, dict(enumerate(map(calls_in, bodies))))


class PileChanges:
    """Which piles some steps fill and which they empty, through the verbs that they use."""

    def __init__(self, declared: Declared, bodies: list[Node]) -> None:
        self.declared, self.bodies = declared, bodies

    def piles(self, node: Any) -> set[str | None]:
        named = {each[1] for each in walk(node) if each[0] in ("pile", "own", "the-piles")}
        roles = {each[1] for each in walk(node) if each[0] == "usual-pile"}
        placeless = holds(node, "phrase") and not named and not roles
        return named | set(map(self.declared.usual_pile, roles | {"hand"} if placeless else roles))

    def of(self, steps: Node) -> tuple[set[str | None], set[str | None]]:
        callees, verbs = dict(enumerate(map(calls_in, self.bodies))), calls_in(steps)
        while more := {callee for verb in verbs for callee in callees[verb]} - verbs:
            verbs |= more
        filled, emptied = set[str | None](), set[str | None]()
        for node in walk((steps, tuple(self.bodies[verb] for verb in verbs))):
            if node[0] in ("move", "deal"):
                filled |= self.piles(node[2])
                emptied |= self.piles(node[1]) if node[0] == "move" or holds(node[1], "in") else set()
            elif node[0] == "call":
                emptied |= self.piles(tuple(each for each in node[2:] if holds(each, "phrase", "top-card")))
        return filled, emptied

    def counts_down(self, test: Node, steps: Node) -> bool:
        """As "until you have 2 coins" does, where they start at more, or are only ever spent."""
        place, changes = (
            test[1][:3],
            [each for each in walk(steps) if each[0] in ("add", "subtract", "spend", "pay")],
        )
        lowered = any(each[0] != "add" and each[2][:3] == place for each in changes)
        raised = any(
            each[3 if each[0] == "pay" else 2][:3] == place for each in changes if each[0] in ("add", "pay")
        )
        attribute = self.declared.attributes.get(place[1:])
        starts_above = attribute is not None and isinstance(test[2], int) and attribute.start > test[2]
        return (lowered and not raised) or (starts_above and (lowered or not raised))

    def reaching(self, condition: Any, steps: Node) -> Any:
        """ "Draw until you have 6 cards" draws none for a hand of 7, and discarding stops at fewer."""

        def change(node: Node) -> Node | None:
            test = node[2] if node[0] == "of-each" else node
            if test[0] == "exactly" and test[1][0] == "read":
                return (
                    None
                    if node is not test
                    else ("compare", "<=", *test[1:])
                    if self.counts_down(test, steps)
                    else test
                )
            if node[0] == "of-each" and node[2][0] == "exactly":
                counted = self.piles(node[1] if not holds(node[2], "held") else node[2])
                return (*node[:2], towards(node[2], counted))
            if node[0] == "compare" and node[1] == "==" and holds(node[2], "size", "count"):
                return towards(("exactly", *node[2:]), self.piles(node[2]))
            return towards(node, self.piles(node[1])) if node[0] == "exactly" else None

        def towards(test: Node, counted: set[str | None]) -> Node:
            filled, emptied = (bool(counted & piles) for piles in self.of(steps))
            sure = filled != emptied and test[1][0] in ("count", "size")
            return ("compare", ">=" if filled else "<=", *test[1:]) if sure else test

        return replaced(condition, change)


def foreign_verbs(bodies: list[Node], rest: Node, declared: Declared) -> set[int]:
    """The verbs whose first card may be another player's."""

    def is_others(card: Any) -> bool:
        any_pile = any(each[0] == "own" and each[2] is None for each in walk(card))
        named = card[:2] == ("read", "shared") or holds(card, "host")
        unplaced = (
            card[0] == "phrase" and not holds(card, "in", "owned") and holds(card, "noun") and card[2] != "a"
        )
        return holds(card, *_OTHERS) or any_pile or named or unplaced

    def taking(node: Any) -> list[Node]:
        calls = (each[3] for each in walk(node) if each[0] == "step")
        calls = (
            part
            for call in calls
            for part in {"either-call": call[1:], "call-to": call[1:2]}.get(call[0], [call])
            if part[0] == "call"
        )
        return [
            call for call in calls if call[2:] and call[2] and declared.verbs[call[1]].slots[0].sort == "card"
        ]

    found = {call[1] for call in taking((rest, tuple(bodies))) if is_others(call[2])}
    passed_on = [{call[1] for call in taking(body) if call[2] == ("it",)} for body in bodies]
    while more := {callee for verb in found for callee in passed_on[verb]} - found:
        found |= more
    return found


def deepest_call(bodies: list[Node], limit: int) -> int | None:
    """A verb under which calls go more than `limit` deep without any verb calling itself."""
    callees, depths = list(map(calls_in, bodies)), dict[int, int]()
    while ready := [
        verb for verb, called in enumerate(callees) if verb not in depths and called <= depths.keys()
    ]:
        for verb in ready:
            depths[verb] = 1 + max((depths[callee] for callee in callees[verb]), default=0)
            if depths[verb] > limit:
                return verb
    return None


def floored_numbers(everything: Node, declared: Declared) -> frozenset[tuple[str, str]]:
    """A number stops at 0 if the file says so, or, unless a score, is tested for exactly 0 and never less."""
    exact, lower = set(), set()
    for node in walk(everything):
        sign, number, value = (
            node[1:4] if node[0] == "compare" else ("==", *node[1:3]) if node[0] == "exactly" else ("", 0, 0)
        )
        if isinstance(number, tuple) and number[0] == "read" and isinstance(value, int):
            if sign in ("==", "!=") and value == 0:
                exact.add(number[1:3])
            elif value < 0 or (sign == "<" and value == 0):
                lower.add(number[1:3])
    exact.discard(("player", "score"))
    said = {key: one.floored for key, one in declared.attributes.items() if one.floored is not None}
    return frozenset(key for key in declared.attributes if said.get(key, key in exact - lower))


def paid_into(everything: Node, declared: Declared) -> dict[str, str]:
    """A pot holds what is paid into it, and the players' money. If those differ, each step must say."""
    found: dict[str, set[str]] = {}
    for node in walk(everything):
        if node[0] == "pay" and node[2][:2] == ("read", "player") and node[3][:2] == ("read", "shared"):
            found.setdefault(node[3][2], set()).add(node[2][2])
    money = {name for holder, name in declared.attributes if holder == "player" and stems(name) in _MONEY}
    pots = {
        name: money for holder, name in declared.attributes if holder == "shared" and stems(name) in _POTS
    }
    both = {name: pots.get(name, set()) | found.get(name, set()) for name in (*pots, *found)}
    return {name: min(sources) for name, sources in both.items() if len(sources) == 1}


def is_a_pot(name: str, paid_in: Mapping[str, str]) -> bool:
    return name in paid_in or stems(name) in _POTS


def idle_score(everything: Node, declared: Declared) -> Node | None:
    """A line that uses the score, where the game has points and the score is only changed or only read."""
    if not any(
        holder in ("player", "team") and stems(name) == ("point",) for holder, name in declared.attributes
    ):
        return None
    score = ("read", "player", "score")
    uses = sum(each[:3] == score for each in walk(everything))
    changes = sum(
        each[1 if each[0] == "assign" else 2][:3] == score
        for each in walk(everything)
        if each[0] in ("add", "subtract", "assign")
    )
    if not uses or 0 < changes < uses:
        return None
    lines = [at for at in walk(everything) if at[0] == "at" and any(each[:3] == score for each in walk(at))]
    return next((at for at in lines if not holds(at[3], "at")), None)


def laid_out_piles(everything: Node, declared: Declared) -> set[str]:
    """Those in which a player may pick a card to look at or to swap, so that they are not squared up."""
    picking = tuple(node for node in walk(everything) if node[0] in ("show", "swap", "turn-face"))
    picked = tuple(node[4:] for node in walk(picking) if node[:3] == ("phrase", "card", "a"))
    names = {node[1] for node in walk(picked) if node[0] == "pile"}
    return {name for name in names if not declared.is_a_stack(name)}


def deciding_number(everything: Node) -> tuple[str, str, int] | None:
    """From a line such as "The player with the highest score wins"."""
    for at in reversed(
        [each for each in walk(everything) if each[0] == "at" and holds(each, "win", "team-ends")]
    ):
        for node in walk(at):
            if node[0] == "most" and node[1][0] == "read" and node[1][1] in ("player", "team"):
                return node[1][1], node[1][2], node[2]
    return None


def everyone_wins(everything: Node) -> bool:
    """Whether the only way to win is for all to, and nobody loses alone."""
    losers = [each[1] for each in walk(everything) if each[0] == "step" and each[3] == ("lose",)]
    alone = holds(everything, "team-ends") or any(who != EVERYONE for who in losers)
    winners = [each[1] for each in walk(everything) if each[0] == "step" and each[3] == ("win",)]
    return bool(winners) and all(who == EVERYONE for who in winners) and not alone
