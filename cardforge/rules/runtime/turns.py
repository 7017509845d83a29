"""Turn order, rounds, lasting effects, and how a game ends."""

from cardforge.rules.runtime.basics import fail, log, out_of_steps, spend
from cardforge.rules.runtime.generated import score_of, starter
from cardforge.rules.runtime.knowledge import everyone
from cardforge.rules.runtime.memory import (
    AGAINST_THE_HOUSE,
    LASTING_WORDS,
    MOST_LASTING,
    MOST_PASSES,
    MOST_SCORE_ROWS,
    OUT,
    OVER,
    ROUND,
    TOGETHER,
    TOO_MANY,
    TURN,
    Fixed,
    Table,
    Work,
)

#: When a lasting effect ends, unless an event or its first use ends it sooner.
WITH_THE_ROUND, WITH_THE_TURN, AT_YOUR_NEXT_TURN = 0, 1, 2
#: These two end with a player's next turn, and have that player times ENDINGS added. The second waits for it.
WITH_NEXT_TURN, DURING_NEXT_TURN, ENDINGS = 3, 4, 8


def is_playing(player: int) -> int:
    return Table.playing >> player & 1


def seat_after(player: int, seats: int) -> int:
    """Whoever sits there, in the game or not. `seats` is less than a lap."""
    return (player - 1 + seats + Fixed.PLAYERS) % Fixed.PLAYERS + 1


def neighbour(player: int, steps: int) -> int:
    """So many players to the left, or if negative to the right."""
    if not player or not Table.playing:
        return 0
    way = 1 if steps > 0 else -1
    while steps and spend(1):
        player = seat_after(player, way)
        steps -= way * is_playing(player)
    return player


def first_in_order() -> int:
    player = starter()
    player = player if player else 1
    return player if is_playing(player) else neighbour(player, Table.direction)


def next_turn(last: int) -> int:
    """Whose turn comes after `last`'s, or is first for 0. 0 if nobody is left."""
    if last and Table.extra_turns[last] and is_playing(last):
        Table.extra_turns[last] -= 1
        return last
    player = neighbour(last, Table.direction) if last else first_in_order()
    if is_playing(Table.next_up):
        player = Table.next_up
    Table.next_up = 0
    while player and Table.skips[player] and spend(1):
        Table.skips[player] -= 1
        player = neighbour(player, Table.direction)
    return player


def count_pass(passes: int, line: int) -> None:
    if passes > Table.most_passes:
        Table.most_passes, Table.busiest_line = passes, line
    if passes > MOST_PASSES:
        out_of_steps(line)
    spend(1)


def begin_turn(player: int) -> None:
    Table.current = player
    if not Table.first:
        Table.first = player
    Table.turn += 1
    Table.turns += 1
    begin_lastings(player)
    log(TURN, player, Table.turn, 0, 0, 0, 0)


def begin_lastings(player: int) -> None:
    """As the player's turn begins."""
    end_lastings(AT_YOUR_NEXT_TURN, player)
    for entry in range(Table.lastings):
        if Table.lasting[entry * LASTING_WORDS + 1] // ENDINGS == player:
            Table.lasting[entry * LASTING_WORDS + 1] = WITH_THE_TURN


def end_turn() -> None:
    Table.leaving &= ~1
    end_lastings(WITH_THE_TURN, 0)
    if not Fixed.IN_ROUNDS:
        note_scores()


def begin_round() -> None:
    Table.round += 1
    Table.round_number += 1
    Table.decisions_before_round = Table.decisions
    log(ROUND, Table.round, 0, 0, 0, 0, 0)


def end_round() -> None:
    Table.leaving, Table.lastings = 0, 0
    if Table.next_up_in_turn:
        Table.next_up = 0
    for player in range(1, Fixed.PLAYERS + 1):
        Table.skips[player], Table.extra_turns[player] = 0, 0
    note_scores()


def note_scores() -> None:
    if Work.real:
        row = min(Work.score_rows, MOST_SCORE_ROWS - 1)
        for player in range(Fixed.PLAYERS):
            Work.scores[row * Fixed.PLAYERS + player] = score_of(player + 1)
        Work.score_rows = row + 1


def add_lasting(
    ability: int, ends: int, this: int, you: int, they: int, number: int, it: int, pile: int
) -> None:
    if Table.lastings == MOST_LASTING:
        drop_ended_lastings()
    if Table.lastings == MOST_LASTING:
        fail(TOO_MANY, Work.line)
        return
    at = Table.lastings * LASTING_WORDS
    Table.lasting[at], Table.lasting[at + 1], Table.lasting[at + 2] = ability, ends, this
    Table.lasting[at + 3], Table.lasting[at + 4], Table.lasting[at + 5] = you, they, number
    Table.lasting[at + 6], Table.lasting[at + 7] = it, pile
    Table.lastings += 1


def is_marked(mark: int, card: int) -> int:
    for entry in range(Table.lastings):
        if Table.lasting[entry * LASTING_WORDS] == mark and Table.lasting[entry * LASTING_WORDS + 2] == card:
            return 1
    return 0


def drop_ended_lastings() -> None:
    kept = 0
    for entry in range(Table.lastings):
        if Table.lasting[entry * LASTING_WORDS]:
            for word in range(LASTING_WORDS):
                Table.lasting[kept * LASTING_WORDS + word] = Table.lasting[entry * LASTING_WORDS + word]
            kept += 1
    Table.lastings = kept


def end_lastings(ends: int, player: int) -> None:
    for entry in range(Table.lastings):
        at = entry * LASTING_WORDS
        if Table.lasting[at + 1] == ends and (not player or Table.lasting[at + 3] == player):
            Table.lasting[at] = 0


def team_mask(team: int) -> int:
    mask = 0
    for player in range(1, Fixed.PLAYERS + 1):
        mask |= (Fixed.team_of[player] == team) << player
    return mask


def partner(player: int) -> int:
    other = seat_after(player, 1)
    while player and Fixed.team_of[other] != Fixed.team_of[player]:
        other = seat_after(other, 1)
    return other if player and other != player else 0


def go_out(player: int, how: int) -> None:
    """`how` is 0 for leaving, 1 for losing and 2 for winning."""
    if is_playing(player):
        Table.playing &= ~(1 << player)
        log(OUT, player, how, 0, 0, 0, 0)


def win(player: int) -> None:
    Table.winners |= everyone() if Fixed.CONTEST == TOGETHER else team_mask(Fixed.team_of[player])
    if Fixed.CONTEST == AGAINST_THE_HOUSE:
        go_out(player, 2)


def lose(player: int) -> None:
    Table.losers = 1
    for other in range(1, Fixed.PLAYERS + 1):
        if Fixed.CONTEST == TOGETHER or Fixed.team_of[other] == Fixed.team_of[player]:
            go_out(other, 1)


def end_game() -> None:
    if not Table.fault:
        Table.status = OVER


def check_end() -> None:
    """After a step that may win, lose or leave. When others lose, the last side left wins."""
    if Fixed.CONTEST != AGAINST_THE_HOUSE:
        side = team_mask(Fixed.team_of[neighbour(1, 1)]) if Table.playing else 0
        if Table.losers and not Table.winners and not Table.playing & ~side:
            Table.winners = side
        if Table.winners:
            end_game()
    Table.losers = 0
    if not Table.playing:
        end_game()
