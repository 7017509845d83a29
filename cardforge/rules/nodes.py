"""What a sentence means, as nested tuples: ("move", ("it",), ("pile", "hand", ("you",))).

A node's first item names it. `check/signatures.py` lists every kind of node.
"""

from collections.abc import Callable, Iterator
from typing import Any

Node = tuple[Any, ...]
#: As a step's subject: whoever would do it if it began a sentence.
ANEW = ("anew",)
YOURSELF = (None, ("you",), ANEW)
EVERYONE = ("phrase", "player", "all", None)


def walk(node: Any) -> Iterator[Node]:
    """The node and all that it holds, outermost first."""
    if isinstance(node, tuple):
        if node and isinstance(node[0], str):
            yield node
        for part in node:
            yield from walk(part)


def holds(node: Any, *kinds: str) -> bool:
    return any(each[0] in kinds for each in walk(node))


def replaced(node: Any, change: Callable[[Node], Any]) -> Any:
    """The node with each part for which `change` gives another put in its place."""
    if not isinstance(node, tuple):
        return node
    new = change(node) if node else None
    # Steps and binders are named tuples, and stay so.
    return getattr(node, "_make", tuple)(replaced(part, change) for part in node) if new is None else new


def shown(node: Any, indent: str = "") -> str:
    """For people to read. A node that is too long for a line has one part to a line."""
    if not isinstance(node, tuple):
        return f'"{node}"' if isinstance(node, str) and " " in node else "-" if node is None else str(node)
    parts = [shown(part, indent + "  ") for part in node]
    if sum(map(len, parts)) + len(indent) < 100 and not any("\n" in part for part in parts):
        return f"({' '.join(parts)})"
    return "(" + f"\n{indent}  ".join(parts) + ")"
