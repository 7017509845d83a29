"""A step's options, and who picks among them."""

from cardforge.rules.runtime.basics import fail, out_of_steps, private_below, random_below, spend, write_event
from cardforge.rules.runtime.cards import position
from cardforge.rules.runtime.generated import starter
from cardforge.rules.runtime.knowledge import sees
from cardforge.rules.runtime.luck import note_pick, random_pick
from cardforge.rules.runtime.memory import (
    CARD,
    LEARNT,
    MOST_DECISIONS,
    MOST_EVENTS,
    MOST_IN_A_ROUND,
    MOST_OPTIONS,
    MOST_PICKS,
    OPTION,
    PART,
    PAUSED,
    RANDOM,
    TOO_MANY,
    Fixed,
    Net,
    Table,
    Work,
)
from cardforge.rules.runtime.network import learnt_choice
from cardforge.rules.runtime.own_bot import own_notice
from cardforge.rules.runtime.turns import first_in_order

#: What `decide` gives in place of an entry.
DECLINED, NO_OPTION = -1, -2


def begin_step() -> None:
    """From here to `end_step` nothing may change the game, since a pause runs it all again."""
    Work.step += 1
    Work.replayed, Work.step_draws, Work.step_steps, Work.step_stack = (
        0,
        Table.draws,
        Table.steps,
        Table.stack_top,
    )


def end_step() -> None:
    Table.picks, Table.logged_picks, Table.waiting = 0, 0, 0


def clear_options(card: int, pile: int) -> None:
    Work.count, Work.entries, Work.topic_card, Work.topic_pile = 0, 0, card, pile
    Work.listing += 1


def offer(form: int) -> None:
    """Add the option whose values were just written to entry `Work.entries`."""
    if Work.entries == MOST_OPTIONS:
        fail(TOO_MANY, Work.line)
        return
    Work.form[Work.entries], Work.likeness[Work.entries], Work.option[Work.count] = form, 0, Work.entries
    Work.count += 1
    Work.entries += 1


def offer_once(form: int, likeness: int, hidden: int) -> None:
    """Entries that are alike make one option. Of copies the topmost is taken, and of hidden cards any."""
    entry, count = Work.entries, Work.count
    likeness = likeness * 2 + (hidden != 0)
    offer(form)
    Work.likeness[entry] = likeness
    # Most entries are like no other, which a bit for each likeness so far shows without a search.
    word, bit = likeness >> 1 & 63, 1 << (likeness >> 7 & 31)
    seen = Work.likenesses[word] if Work.likenesses_of[word] == Work.listing else 0
    Work.likenesses[word], Work.likenesses_of[word] = seen | bit, Work.listing
    spend(count)
    for option in range(count if seen & bit else 0):
        if Work.likeness[Work.option[option]] == likeness and Work.form[Work.option[option]] == form:
            Work.count = count
            if not hidden:
                Work.option[option] = entry
            return


def narrow() -> int:
    """Keep the options that `Work.kept` marks, unless that would leave none. False if it would."""
    count = 0
    for option in range(Work.count):
        if Work.kept[option]:
            Work.option[count] = Work.option[option]
            count += 1
    if count:
        Work.count = count
    return count


def any_alike(entry: int) -> int:
    alike = 0
    for other in range(Work.entries):
        if Work.likeness[other] == Work.likeness[entry] and Work.form[other] == Work.form[entry]:
            Work.kept[alike] = other
            alike += 1
    return Work.kept[random_below(alike)] if alike > 1 else entry


def write_option(player: int, option: int) -> None:
    """As events, which say no more than the player sees."""
    if option >= Work.count:
        write_event(OPTION, Work.prompt, player, 1, 0, 0, 0)
        return
    entry = Work.option[option]
    write_event(OPTION, Work.form[entry], player, 0, 0, 0, 0)
    for slot in range(Fixed.WIDTH):
        sort, value = (
            Fixed.sorts[Work.form[entry] * Fixed.WIDTH + slot],
            Work.values[entry * Fixed.WIDTH + slot],
        )
        if sort == CARD:
            design = Table.design[value] * sees(player, value)
            write_event(PART, sort, design, Table.pile[value], position(value), 0, 0)
        elif sort:
            write_event(PART, sort, value, 0, 0, 0, 0)


def note_deal() -> None:
    """At the first decision with cards in players' own piles: who holds what, and who goes first."""
    for card in range(1, Fixed.CARDS + 1):
        holder = Fixed.holder[Table.pile[card]]
        if Work.real:
            Work.dealt[Table.place[card]] = holder
        Table.was_dealt |= holder
    steps = Table.steps
    Table.first = first_in_order() if starter() or not Fixed.NAMES_STARTER else 0
    Table.steps = steps


def pause(player: int) -> int:
    Table.status, Table.to_act, Table.waiting = PAUSED, player, 1
    Table.draws, Table.steps, Table.stack_top = Work.step_draws, Work.step_steps, Work.step_stack
    return NO_OPTION


def ends_trial(player: int) -> int:
    """A search judges a trial at its player's first decision past the horizon or the end of the round."""
    return (
        Work.horizon
        and player == Work.searcher
        and (Work.imagined > Work.horizon or Table.round > Work.last_round)
    )


def decide(player: int, prompt: int, declinable: int) -> int:
    """The entry that the player picks. The caller must then look at `Table.status`."""
    total, at = Work.count + declinable if Work.count else 0, Work.replayed
    Work.prompt, Work.declinable = prompt, declinable
    if at >= MOST_PICKS:
        fail(TOO_MANY, Work.line)
    if Table.status:
        return NO_OPTION
    if at == Table.picks:
        if Table.waiting:
            return pause(player)
        if total < 2:
            Table.pick[at] = 0
        elif not player:
            # With nobody to choose, it is chance.
            Table.pick[at] = random_below(total)
        else:
            if not Table.was_dealt:
                note_deal()
            Work.imagined += 1
            varied = random_pick(player) if Fixed.MARKETS and Work.varied and Work.real else -1
            if varied >= 0:
                Table.pick[at] = varied
            elif Work.player[player] == RANDOM:
                Table.pick[at] = private_below(player, total)
            elif Work.player[player] != LEARNT or Net.full or ends_trial(player):
                return pause(player)
            else:
                Table.pick[at] = learnt_choice(player)
        Table.picker[at] = player
        Table.picks += 1
    Work.replayed += 1
    option = Table.pick[at] % total if total > 1 else 0
    if at == Table.logged_picks:
        Table.logged_picks += 1
        if total > 1 and player:
            count_decision(player, option)
    if option >= Work.count:
        return DECLINED if total else NO_OPTION
    entry = Work.option[option]
    return any_alike(entry) if Work.likeness[entry] & 1 else entry


def count_decision(player: int, option: int) -> None:
    Table.decisions += 1
    if Fixed.MARKETS and Work.real:
        note_pick(player, option)
    if Fixed.OWN_BOT and Work.tracking:
        own_notice(player, option)
    if Work.logging and Table.events < MOST_EVENTS:
        Table.events += 1
        write_option(player, option)
    if Table.decisions >= MOST_DECISIONS or Table.decisions - Table.decisions_before_round >= MOST_IN_A_ROUND:
        out_of_steps(0)
