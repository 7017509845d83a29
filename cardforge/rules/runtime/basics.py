"""Limits, the stack, events and chance."""

from cardforge.rules.runtime.memory import (
    ENDLESS,
    EVENT_WORDS,
    FRAME_WORDS,
    MOST_EVENTS,
    NOTED,
    OVER,
    OVERFLOW,
    PAUSED,
    ROLLED,
    TOO_DEEP,
    TOO_MANY,
    Fixed,
    Table,
    Work,
    fraction_of,
)


def fail(fault: int, line: int) -> None:
    """Stop the game. With no steps left, every loop that is still running ends at its next pass."""
    if Table.status != OVER:
        Table.status, Table.fault, Table.fault_line = OVER, fault, line
        Table.steps_at_fault = Table.steps
    Table.steps = -1


def overflow(line: int) -> None:
    fail(OVERFLOW, line if line else Work.line)


def out_of_steps(line: int) -> None:
    fail(ENDLESS, Table.busiest_line if Table.most_passes >= 100 else line if line else Work.line)


def spend(steps: int) -> int:
    """False when the game has used up its steps."""
    Table.steps -= steps
    if Table.steps < 0:
        out_of_steps(0)
    return Table.steps >= 0


def frame_fits(end: int) -> int:
    if end > 4 * FRAME_WORDS:
        fail(TOO_DEEP, Work.line)
    return Table.status == PAUSED


def push(value: int) -> None:
    Table.stack[Table.stack_top] = value
    if Table.stack_top < Fixed.STACK:
        Table.stack_top += 1
    else:
        fail(TOO_MANY, Work.line)


def gather(value: int) -> None:
    Work.gathering[Work.gathered] = value
    if Work.gathered < Fixed.STACK:
        Work.gathered += 1
    else:
        fail(TOO_MANY, Work.line)


def push_gathered(start: int) -> None:
    for at in range(start, Work.gathered):
        push(Work.gathering[at])
    Work.gathered = start


def drop_repeats(start: int) -> None:
    end, Table.stack_top = Table.stack_top, start
    for at in range(start, end):
        if not listed(start, Table.stack[at]):
            push(Table.stack[at])


def listed(start: int, value: int) -> int:
    """Whether the value is on the stack from `start` up."""
    spend(Table.stack_top - start)
    at = start
    while at < Table.stack_top and Table.stack[at] != value:
        at += 1
    return at < Table.stack_top


def write_event(kind: int, a: int, b: int, c: int, d: int, e: int, f: int) -> None:
    at = Work.logged * EVENT_WORDS
    Work.event[at], Work.event[at + 1], Work.event[at + 2], Work.event[at + 3] = kind, Work.line, a, b
    Work.event[at + 4], Work.event[at + 5], Work.event[at + 6], Work.event[at + 7] = c, d, e, f
    Work.logged += 1


def log(kind: int, a: int, b: int, c: int, d: int, e: int, f: int) -> None:
    if Work.logging and Table.events < MOST_EVENTS and not Table.fault:
        Table.events += 1
        write_event(kind, a, b, c, d, e, f)


def note(watched: int, a: int, b: int, c: int, d: int, e: int) -> None:
    if Work.watching and not Work.looking_ahead and Table.notes < MOST_EVENTS and not Table.fault:
        Table.notes += 1
        write_event(NOTED, watched, a, b, c, d, e)


def scrambled(word: int) -> int:
    word = (word ^ word >> 16) * 0x21F0AAAD
    word = (word ^ word >> 15) * 0x735A2D97
    return word ^ word >> 15


def random_below(limit: int) -> int:
    """From the table's stream. Saved logs replay by it, so it and the order of its uses are fixed."""
    Table.draws += 1
    return fraction_of(scrambled(scrambled(Table.draws) ^ Table.key), limit)


def private_below(player: int, limit: int) -> int:
    """From a player's own stream."""
    Work.draws[player] += 1
    return fraction_of(scrambled(scrambled(Work.draws[player]) ^ Work.key[player]), limit)


def roll(at: int) -> int:
    """The dice at this place in `Fixed.lists`: a bonus, then pairs of a number and sides, then 0."""
    total, start = Fixed.lists[at], at
    while Fixed.lists[at + 1]:
        sides = Fixed.lists[at + 2]
        spend(Fixed.lists[at + 1])
        for _ in range(Fixed.lists[at + 1]):
            total += sides if Work.looking_ahead else 1 + random_below(sides)
        at += 2
    if not Work.looking_ahead and at > start:
        log(ROLLED, start, total, 0, 0, 0, 0)
    return total


def divided(number: int, by: int, up: int) -> int:
    """Rounded down or up. Dividing by 0 gives 0."""
    if by == 0 or by == -1:
        return number * by
    whole, rest = number // by, number % by
    if rest and ((rest < 0) != (by < 0)):
        return whole - 1 + up
    return whole + (up if rest else 0)
