"""The self-taught bot's judgement: one hidden layer over features of the position and of each option.

Each kind of decision has weights of its own. While their features are worked out, every card that the player
does not know is a blank, so no term can show the bot what its seat cannot see. The critic sees all the cards,
and judges only games of practice and imagined deals.
"""

from cardforge.rules.runtime.basics import private_below
from cardforge.rules.runtime.features import (
    CRITIC,
    DECLINING,
    LARGEST_FEATURE,
    OUTPUT,
    PLACING,
    POSITION,
    TAKING,
    VALUES,
    blank_unknown_cards,
    keep_designs,
    mark,
    option_value,
    promise,
    restore_designs,
)
from cardforge.rules.runtime.generated import (
    critic_features,
    form_base,
    placing_features,
    position_features,
    value_features,
)
from cardforge.rules.runtime.memory import (
    CARD,
    FOURS,
    MOST_FEATURES,
    MOST_SAMPLES,
    MOST_SPANS,
    MOST_WEIGHED,
    PILE,
    Fixed,
    Four,
    Net,
    Table,
    Work,
    four_of,
    lanes_total,
)
from cardforge.rules.runtime.own_bot import NOT_KNOWN, own_choice

#: The steps that the features of one decision may take.
_STEPS = 200_000
#: What `consider` does: asks a hand-written bot, adds the options' spans, or adds the critic's.
_OWN_CHOICE, _OPTIONS, _ESTIMATE = range(3)
#: The slope of a unit below 0. The first four units have no bend at all.
LEAK = 0.1
#: What one decision changes is small beside a win, so the critic's weights must move its estimate finely.
CRITIC_SCALE = 0.3


def scaled(row: int, amount: int) -> Four:
    return max(min(four_of((amount - Net.mean[row]) * Net.scale[row]), LARGEST_FEATURE), -LARGEST_FEATURE)


def close_span() -> int:
    """Sum the features since the last span into the hidden layer, and give the span."""
    span = Net.spans
    # A local for each of the FOURS keeps the sums in registers.
    first, second, third, fourth = four_of(0.0), four_of(0.0), four_of(0.0), four_of(0.0)
    for at in range(Net.span_start[span], Net.features):
        row = Net.feature_row[at]
        amount = scaled(row, Net.feature_amount[at])
        first += Net.weight[row * FOURS] * amount
        second += Net.weight[row * FOURS + 1] * amount
        third += Net.weight[row * FOURS + 2] * amount
        fourth += Net.weight[row * FOURS + 3] * amount
    to = span * FOURS
    Net.hidden[to], Net.hidden[to + 1], Net.hidden[to + 2], Net.hidden[to + 3] = first, second, third, fourth
    Net.work += 3 * (Net.features - Net.span_start[span]) + 20
    Net.spans, Net.span_start[span + 1], Net.part_base[span] = span + 1, Net.features, 0
    return span


def forget_spans(span: int) -> None:
    Net.spans, Net.features = span, Net.span_start[span]


def add_span(span: int, to: int) -> None:
    for four in range(FOURS):
        Net.hidden[to * FOURS + four] += Net.hidden[span * FOURS + four]


def bent(total: Four, four: int) -> Four:
    return max(total, total * LEAK) if four else total


def output_of(span: int, row: int) -> float:
    total = four_of(0.0)
    for four in range(FOURS):
        total += bent(Net.hidden[span * FOURS + four], four) * Net.weight[row * FOURS + four]
    return lanes_total(total)


def exponential(x: float) -> float:
    """Of a number that is at most 0, to within a few percent. It stops short of where floats turn slow."""
    y = 1.0 + (x if x > -30.0 else -30.0) / 64.0
    for _ in range(6):
        y *= y
    return y


def part_span(player: int, position: int, sort: int, value: int, base: int) -> int:
    """Options that share a card, say, share the span that describes it."""
    key = (base * 37 + value) & 255
    span = Net.part_at[key]
    if not position < span < Net.spans or Net.part_base[span] != base or Net.part_value[span] != value:
        value_features(player, sort, value, base)
        span = close_span()
        Net.part_at[key], Net.part_base[span], Net.part_value[span] = span, base, value
    return span


def describe_parts(player: int, position: int, at: int) -> None:
    option = Net.weighed_option[at]
    entry = Work.option[option] if option < Work.count else 0
    form = Work.form[entry]
    shares = option < Work.count and Fixed.WIDTH > 1 and Fixed.sorts[form * Fixed.WIDTH + 1]
    for slot in range(Fixed.WIDTH):
        sort, span = Fixed.sorts[form * Fixed.WIDTH + slot], 0
        if shares and sort:
            value = Work.values[entry * Fixed.WIDTH + slot]
            span = part_span(player, position, sort, value, form_base(form, VALUES + slot))
        Net.weighed_part[at * Fixed.WIDTH + slot] = span


def describe_option(player: int, position: int, at: int) -> None:
    option, span = Net.weighed_option[at], Net.spans
    form = Work.form[Work.option[option]] if option < Work.count else Work.prompt
    base, card, pile = form_base(form, TAKING if option < Work.count else DECLINING), 0, Work.topic_pile
    mark(base)
    for slot in range(Fixed.WIDTH if option < Work.count else 0):
        sort, value = (
            Fixed.sorts[form * Fixed.WIDTH + slot],
            option_value(option, slot),
        )
        if sort and not Net.weighed_part[at * Fixed.WIDTH + slot]:
            value_features(player, sort, value, form_base(form, VALUES + slot))
        card, pile = value if sort == CARD and not card else card, value if sort == PILE else pile
    if card and pile:
        placing_features(player, card, pile, form_base(form, PLACING))
    close_span()
    add_span(position, span)
    for slot in range(Fixed.WIDTH):
        part = Net.weighed_part[at * Fixed.WIDTH + slot]
        Net.part[span * Fixed.WIDTH + slot] = part
        if part:
            add_span(part, span)
    Net.output[span], Net.worth[span] = base + OUTPUT, output_of(span, base + OUTPUT)


def consider(player: int, what: int) -> float:
    """Do one of the three things that run the game's terms, and leave the game as it was."""
    status, fault, steps, top = Table.status, Table.fault, Table.steps, Table.stack_top
    depth, looking, real, value = Table.depth, Work.looking_ahead, Work.real, 0.0
    Table.steps, Work.looking_ahead, Work.real = _STEPS, 1, 0
    if what == _OWN_CHOICE:
        blank_unknown_cards(player)
        Work.settled = 0
        value = own_choice(player)
        restore_designs()
    elif what == _OPTIONS:
        blank_unknown_cards(player)
        position_features(player, form_base(Work.prompt, POSITION))
        position = close_span()
        for at in range(Net.weighed):
            describe_parts(player, position, at)
        for at in range(Net.weighed):
            describe_option(player, position, at)
        restore_designs()
    else:
        keep_designs()
        critic_features(player, CRITIC)
        value = output_of(close_span(), CRITIC + OUTPUT) * CRITIC_SCALE + promise(player)
    Net.work += _STEPS - Table.steps + Fixed.CARDS
    Table.status, Table.fault, Table.steps, Table.stack_top = status, fault, steps, top
    Table.depth, Work.looking_ahead, Work.real, Table.steps_at_fault = depth, looking, real, 0
    return value


def estimate(player: int) -> float:
    """How well the player, who is to act, will do from here."""
    value = consider(player, _ESTIMATE)
    forget_spans(Net.spans - 1)
    return value


def weigh(player: int) -> int:
    """Give each option's chance to `Net.chance`, from the span returned. Of very many, some are drawn."""
    total = Work.count + Work.declinable
    Net.weighed = min(total, MOST_WEIGHED)
    for at in range(Net.weighed):
        Net.weighed_option[at] = at
        if total > MOST_WEIGHED:
            low, high = at * total // MOST_WEIGHED, (at + 1) * total // MOST_WEIGHED
            Net.weighed_option[at] = low + private_below(player, high - low)
    Net.weighed_option[Net.weighed - 1] = total - 1
    consider(player, _OPTIONS)
    first, best, whole = Net.spans - Net.weighed, -1e30, 0.0
    for at in range(first, Net.spans):
        best = Net.worth[at] if Net.worth[at] > best else best
    for at in range(first, Net.spans):
        Net.chance[at] = exponential((Net.worth[at] - best) * Net.sharpness)
        whole += Net.chance[at]
    for at in range(first, Net.spans):
        Net.chance[at] *= 1.0 / whole
    return first


def hand_written_choice(player: int) -> int:
    return int(consider(player, _OWN_CHOICE)) if Fixed.OWN_BOT else NOT_KNOWN


def keep_sample(player: int, span: int, first: int, choice: int) -> None:
    at = Net.samples
    Net.sample_player[at], Net.sample_round[at], Net.sample_span[at] = player, Table.round, span
    Net.sample_first[at], Net.sample_choice[at], Net.sample_critic[at] = first, choice, Net.spans
    Net.sample_prompt[at], Net.sample_value[at] = Work.prompt, consider(player, _ESTIMATE)
    Net.samples += 1
    Net.full = Net.samples == MOST_SAMPLES or Net.spans > MOST_SPANS or Net.features > MOST_FEATURES // 2


def learnt_choice(player: int) -> int:
    span, own = Net.spans, hand_written_choice(player)
    if own != NOT_KNOWN:
        if Net.learning:
            keep_sample(player, span, span, span)
        return own
    first = weigh(player)
    left, choice = private_below(player, 1 << 24) / 16777216.0, first
    while choice < Net.spans - 1 and left >= Net.chance[choice]:
        left -= Net.chance[choice]
        choice += 1
    if Net.learning:
        keep_sample(player, span, first, choice)
    else:
        forget_spans(span)
    return Net.weighed_option[choice - first]
