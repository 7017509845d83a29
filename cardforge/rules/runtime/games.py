"""Starting, resuming and summing up a game."""

from cardforge.rules.runtime.basics import scrambled
from cardforge.rules.runtime.cards import link
from cardforge.rules.runtime.decisions import write_option
from cardforge.rules.runtime.features import keep_designs, promise
from cardforge.rules.runtime.generated import play, set_up
from cardforge.rules.runtime.knowledge import everyone
from cardforge.rules.runtime.luck import leaves_out
from cardforge.rules.runtime.memory import (
    MOST_STEPS,
    OVER,
    PAUSED,
    RIVALS,
    RUNNING,
    Fixed,
    Table,
    Work,
    clear_table,
)

#: What a game that never ends costs, where a win is 1.
_ENDLESS_COST = 0.2


def steps_allowed() -> int:
    """A built-in game is known to end, and is played with decks of thousands of cards."""
    return MOST_STEPS * (min(20, 1 + Fixed.CARDS // 100) if Fixed.MORE_EVENTS else 1)


def work_of_game() -> int:
    """Roughly its steps, but for those of the bots."""
    steps = steps_allowed() - max(Table.steps, Table.steps_at_fault)
    return min(steps, MOST_STEPS) + 100 * Table.decisions


def lay_table(key: int, draws: int) -> None:
    clear_table()
    Table.key, Table.draws, Table.steps = key, draws, steps_allowed()
    Table.playing, Table.direction = everyone(), 1
    Table.events, Table.notes = -Fixed.MORE_EVENTS, -Fixed.MORE_EVENTS
    Work.score_rows, Work.line = 0, 0
    for at in range(Fixed.VARIABLES):
        Table.variables[at] = Fixed.variable_starts[at]
    for card in range(1, Fixed.CARDS + 1):
        pile = 0 if leaves_out(card) else Fixed.starts_in[card]
        if pile:
            link(card, pile, Table.top[pile])
        Table.design[card], Table.place[card], Table.deck[card] = Fixed.design_at[card], card, card
        Table.owner[card], Table.seen[card], Table.known[card] = (
            Fixed.holder[pile],
            Fixed.sight[pile],
            everyone(),
        )
        Work.dealt[card] = 0
        for number in range(Fixed.CARD_NUMBERS):
            Table.card_numbers[card * Fixed.CARD_NUMBERS + number] = Fixed.card_starts[number]
    set_up()


def seed_players(key: int, draws: int) -> None:
    for player in range(Fixed.PLAYERS + 1):
        Work.key[player], Work.draws[player] = scrambled(key + player + 1), scrambled(draws)


def resume() -> None:
    """Play on to a pause or the end. At a pause that has had no answer, it only lists the options again."""
    if Table.status != OVER:
        Table.status, Work.looking_ahead, Work.gathered = RUNNING, 0, 0
        play()
        if Table.status != PAUSED:
            Table.status = OVER


def answer(option: int) -> None:
    Table.pick[Table.picks], Table.picker[Table.picks], Table.waiting = option, Table.to_act, 0
    Table.picks += 1
    resume()


def write_options() -> None:
    for option in range(max(1, Work.count + Work.declinable) if Table.status == PAUSED else 0):
        write_option(Table.to_act, option)


def win_share(player: int) -> float:
    """Among rivals a win is shared by the sides that win it, and a draw by all."""
    if Table.fault or Fixed.CONTEST != RIVALS:
        return float(Table.winners >> player & 1 if not Table.fault else 0)
    winners, count = Table.winners if Table.winners else everyone(), 0
    for other in range(1, Fixed.PLAYERS + 1):
        count += winners >> other & 1
    return (winners >> player & 1) * Fixed.PLAYERS / (count * Fixed.TEAMS)


def reward(player: int) -> float:
    """What a game is worth to a player who is done with it. The promise tells near misses from far ones."""
    steps, looking, real = Table.steps, Work.looking_ahead, Work.real
    Table.steps, Work.looking_ahead, Work.real = 100_000, 1, 0
    keep_designs()
    worth = promise(player) - (_ENDLESS_COST if Table.fault else 0.0)
    Table.steps, Work.looking_ahead, Work.real = steps, looking, real
    return worth + (win_share(player) if Table.status == OVER else float(Table.winners >> player & 1))
