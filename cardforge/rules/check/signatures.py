"""Every kind of node that has a value or does something: its sort, and how each of its parts is read.

    1  one thing, which must exist          f  the same, where "the" means the first
    0  one thing, or none                   *  some things, where "a pile" or "a player" is chosen first
    s  all the things that fit              m  the same, with nothing inside it chosen
    n  a number, a word or a condition      e  the same, about each thing in turn
    -  a name or a constant

The last letter also serves any further parts.
"""

VALUES = {
    "it": ("card", ""), "that": ("card", ""), "this": ("card", ""), "top-card": ("card", "f"),
    "bottom-card": ("card", "f"), "host": ("card", "f"), "alike": ("card", ""), "card-below": ("card", "f"),
    "card-above": ("card", "f"), "none": ("", ""), "you": ("player", ""), "they": ("player", ""),
    "actor": ("player", ""), "nobody": ("player", ""), "current": ("player", ""), "caller": ("player", ""),
    "seat": ("player", "-"), "neighbour": ("player", "fn"), "owner": ("player", "f"),
    "holder": ("player", "f"), "partner": ("player", "f"), "nth-seat": ("player", "-"),
    "team-of": ("team", "f"), "that-team": ("team", ""), "that-pile": ("pile", ""), "pile-of": ("pile", "f"),
    "nth-pile": ("pile", "-n"), "aside": ("pile", ""), "word": ("word", "-"), "that-word": ("word", ""),
    "that-number": ("number", ""), "turn-number": ("number", ""), "round-number": ("number", ""),
    "direction": ("number", ""), "counted": ("number", ""), "row": ("number", "f"), "size": ("number", "1"),
    "verbs-card": ("card", ""),
    "pile-number": ("number", "1"), "roll": ("number", "-"), "roll-field": ("number", "-f"),
    "count": ("number", "s"), "sets": ("number", "-s"), "different": ("number", "es"),
    "total": ("number", "es"), "extreme": ("number", "es-"), "by-table": ("number", "n-"),
    "chance": ("number", "e"), "plus": ("number", "n"), "minus": ("number", "n"), "times": ("number", "n"),
    "divide": ("number", "nn-"), "negative": ("number", "n"), "min": ("number", "n"), "max": ("number", "n"),
    "distance": ("number", "n"), "remainder": ("number", "n"), "and": ("flag", "n"), "or": ("flag", "n"),
    "not": ("flag", "n"), "done": ("flag", ""), "compare": ("flag", "-n"), "one-of": ("flag", "n"),
    "between": ("flag", "n"), "multiple": ("flag", "n"), "member": ("flag", "0m"), "same": ("flag", "0"),
    "exists": ("flag", "m"), "found": ("flag", "nm"), "noun": ("flag", "1-"), "has": ("flag", "--1"),
    "face-down": ("flag", "1"), "in-play": ("flag", "1"), "beside": ("flag", "1"), "behind": ("flag", "1"),
    "above": ("flag", "1"), "empty": ("flag", "1"), "playing": ("flag", "1"), "related": ("flag", "-1"),
    "setting": ("flag", "-"), "joins": ("flag", "-1"), "in-order": ("flag", "1"),
    "in-best-set": ("flag", "1--f"), "mentioned": ("flag", "1"), "attachable": ("flag", "1"),
    "may-attach": ("flag", "1"), "column": ("number", "f"), "further-back": ("flag", "1"),
    "just-behind": ("flag", "1"), "rearmost": ("flag", "1"),
    "on-top": ("flag", "1"), "on-bottom": ("flag", "1"),
    "lined-up": ("flag", "-1"), "unused": ("flag", ""), "picked": ("flag", "1"),
    "signed": ("number", "n"), "versus": ("number", "-1"), "line-of": ("number", "--1"),
    "cases": ("number", "-"), "worth-of": ("number", "--f"),
    "about-player": ("flag", "0n"), "about-card": ("flag", "0n"),
}  # fmt: skip

#: What narrows a phrase, from left to right.
FILTERS = {
    "in": "*", "own": "-*", "among": "m", "except": "m", "where": "e", "most": "e-", "roll-off": "-",
    "nearest": "1", "top": "n", "bottom": "n", "in-sets": "-", "other": "", "rival": "", "random": "",
    "one-of-each": "", "in-play": "", "ordered": "e-", "best-combination": "-",
}  # fmt: skip

#: `c` is a counter or other place to change.
ACTIONS = {
    "move": "11--", "gather": "11", "shuffle": "1", "shuffle-into": "*1", "deal": "m*-0", "swap": "1",
    "swap-piles": "1", "show": "1*", "hint": "1-1", "turn-face": "1-", "reorder": "m", "attach": "1",
    "assign": "cn", "add": "ncn", "subtract": "ncn", "spend": "nc", "pay": "ncc", "skip": "1",
    "team-ends": "1-", "cut-short": "-", "announce": "1", "resolve": "", "cancel": "", "extra-turn": "",
    "next-up": "", "reverse": "", "end-game": "", "leave": "", "win": "", "lose": "", "triggers": "",
    "use-up": "-",
    "pay-in-full": "ncc", "stop": "", "stop-loop": "-", "nothing": "", "say": "-",
}  # fmt: skip


def modes(signature: str, parts: int) -> str:
    return (signature + signature[-1:] * parts)[:parts]
