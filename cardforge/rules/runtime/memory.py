"""Every array and number of a compiled game. An array's default is its length, or a function of `Fixed`."""

from collections.abc import Callable, Iterator
from typing import Annotated, Any, TypeAlias

#: Four floats that one instruction works on.
Four: TypeAlias = Annotated[float, 4]

# Table.status
RUNNING, PAUSED, OVER = 0, 1, 2
# Table.fault
ENDLESS, OVERFLOW, TOO_DEEP, TOO_MANY, OUT_OF_ROUNDS = 1, 2, 3, 4, 5
# Work.player
RANDOM, LEARNT, SEARCH, ASKED = 0, 1, 2, 3
# Fixed.CONTEST
RIVALS, TOGETHER, AGAINST_THE_HOUSE = 0, 1, 2
# What a value in an option is.
CARD, PILE, PLAYER, TEAM, NUMBER, WORD, ABILITY = 1, 2, 3, 4, 5, 6, 7
# Events
MOVED, SHUFFLED, SHOWN, HINTED, CHANGED, TURN, ROUND, OUT, ROLLED, SAID, OPTION, PART, NOTED = range(1, 14)

#: A game's limits: its steps, the passes of one loop, and its decisions in one round and in all.
MOST_STEPS, MOST_PASSES, MOST_IN_A_ROUND, MOST_DECISIONS = 100_000_000, 100_000, 10_000, 200_000
MOST_CALLS, MOST_OPTIONS, MOST_LASTING, MOST_PICKS, MOST_POOLED, MOST_WAYS = 50, 30_000, 64, 1024, 30, 4096
MOST_EVENTS, EVENT_WORDS, MOST_SCORE_ROWS, MOST_IN_A_BATCH = 50_000, 8, 512, 64
#: A watched game is a built-in one, whose log must hold 2,000 hands of Ubiquity.
MORE_IF_WATCHED = 650_000
FRAME_WORDS, LASTING_WORDS, LOWEST = 4096, 8, -(2**31)
#: The network's hidden layer, in fours; what it learns from at once; and the options that it weighs.
FOURS, MOST_SAMPLES, MOST_SPANS, MOST_FEATURES, MOST_WEIGHED = 4, 256, 8000, 400_000, 96
MOST_ADVICE = 32
#: The most designs whose strength is measured, and the numbers kept for that from a game and from a batch.
MOST_MEASURED, LUCK_OF_A_GAME, LUCK_OF_A_BATCH = 500, 2**14, 2**18


def array(length: int | Callable[[Any], int] = 0) -> Any:
    return length


def _cards(fixed: Any) -> int:
    return int(fixed.CARDS + 1)


def _designs(fixed: Any) -> int:
    return int(fixed.DESIGNS + 1)


def _piles(fixed: Any) -> int:
    return int(fixed.PILES + 1)


def _players(fixed: Any) -> int:
    return int(fixed.PLAYERS + 1)


def _cards_by_player(fixed: Any) -> int:
    return _cards(fixed) * _players(fixed)


def _rows(fixed: Any) -> int:
    return int(fixed.ROWS)


def _weights(fixed: Any) -> int:
    return _rows(fixed) * FOURS


def _spans(fixed: Any) -> int:
    """With room for one more decision."""
    return int(MOST_SPANS + MOST_WEIGHED * (fixed.WIDTH + 1) + 4)


class Fixed:
    """What the compiler knows. Its numbers are constants, and it gives each array's contents."""

    CARDS: int
    PILES: int
    PLAYERS: int
    DESIGNS: int
    TEAMS: int
    CONTEST: int
    CARD_NUMBERS: int
    VARIABLES: int
    LINES: int
    SETS: int
    ABILITIES: int
    #: The most values in one option.
    WIDTH: int
    STACK: int
    ROWS: int
    MORE_EVENTS: int
    #: Whether length is counted in rounds, cards can be attached, and numbers are kept as a card leaves play.
    IN_ROUNDS: int
    ATTACHES: int
    REMEMBERS: int
    #: Whether the rules say with whom turns start.
    NAMES_STARTER: int
    #: Whether a hand-written bot is linked in.
    OWN_BOT: int
    #: The designs that are measured: all or none. Whether they are dealt, picked, and left out to that end.
    MEASURED: int
    DEALS: int
    MARKETS: int
    LEAVES_OUT: int
    #: By a card's place in the deck.
    design_at: list[int] = array()
    starts_in: list[int] = array()
    #: By pile: its owner, who sees it, and whether abilities work there.
    holder: list[int] = array()
    sight: list[int] = array()
    in_play: list[int] = array()
    is_market: list[int] = array()
    #: By pile, a bit that all piles of its name share.
    name_bit: list[int] = array()
    #: By viewer and pile, the pile that player 1 would have in its place.
    as_first_player: list[int] = array()
    team_of: list[int] = array()
    card_starts: list[int] = array()
    variable_starts: list[int] = array()
    #: Each printed field, by design.
    printed: list[int] = array()
    #: By form, what each of its values is.
    sorts: list[int] = array()
    #: By form, whether the rules offer it, and not an ability.
    of_the_rules: list[int] = array()
    #: Any other list that the rules need.
    lists: list[int] = array()


class Table:
    """All of a game in progress. A clone is a copy of these bytes."""

    status: int
    to_act: int
    fault: int
    fault_line: int
    winners: int
    first: int
    #: The table's random stream.
    key: int
    draws: int
    steps: int
    steps_at_fault: int
    depth: int
    decisions: int
    decisions_before_round: int
    #: The loop with the most passes, which is blamed if the game never ends.
    most_passes: int
    busiest_line: int
    playing: int
    losers: int
    direction: int
    #: Who goes next, and whether that was said in a turn, and so ends with the round.
    next_up: int
    next_up_in_turn: int
    #: Rounds in all, and as the rules count them: afresh each time that an inner loop begins.
    round: int
    round_number: int
    rounds_open: int
    current: int
    turn: int
    turns: int
    #: 1 while a turn is being cut short, 2 for a round, and 3 for all but the lines that find the winner.
    leaving: int
    events: int
    notes: int
    groups: int
    mentions: int
    was_dealt: int
    finding_starter: int
    lastings: int
    #: Choices made since the present step began. The step is run again from its start to resume it.
    picks: int
    logged_picks: int
    waiting: int
    stack_top: int
    frame_bytes: int
    #: What a hand-written bot keeps of the decisions that all have seen.
    noticed: list[int] = array(lambda fixed: 32 * fixed.OWN_BOT)
    skips: list[int] = array(_players)
    extra_turns: list[int] = array(_players)
    variables: list[int] = array(lambda fixed: fixed.VARIABLES)
    #: A pile is a linked list from its bottom to its top, or in a grid from its front row back.
    bottom: list[int] = array(_piles)
    top: list[int] = array(_piles)
    size: list[int] = array(_piles)
    width: list[int] = array(_piles)
    above: list[int] = array(_cards)
    below: list[int] = array(_cards)
    pile: list[int] = array(_cards)
    #: To deal hidden cards afresh, they keep their numbers and trade their places in the deck.
    design: list[int] = array(_cards)
    place: list[int] = array(_cards)
    deck: list[int] = array(_cards)
    owner: list[int] = array(_cards)
    column: list[int] = array(_cards)
    row: list[int] = array(_cards)
    host: list[int] = array(_cards)
    face_down: list[int] = array(_cards)
    #: When a step last touched it, which is how "those cards" finds it.
    mention: list[int] = array(_cards)
    #: The turn in which it left play, plus 1.
    left_play: list[int] = array(_cards)
    card_numbers: list[int] = array(lambda fixed: _cards(fixed) * fixed.CARD_NUMBERS)
    last_numbers: list[int] = array(lambda fixed: _cards(fixed) * fixed.REMEMBERS)
    #: Who sees it now, who knows which card it is, and whether it was chosen out of others' sight.
    seen: list[int] = array(_cards)
    known: list[int] = array(_cards)
    secret: list[int] = array(_cards)
    #: By player and unknown card: the cards that it could be mistaken for, and a bit for each field told.
    group: list[int] = array(_cards_by_player)
    hints: list[int] = array(_cards_by_player)
    lasting: list[int] = array(MOST_LASTING * LASTING_WORDS)
    pick: list[int] = array(MOST_PICKS)
    picker: list[int] = array(MOST_PICKS)
    stack: list[int] = array(lambda fixed: fixed.STACK + 1)
    frames: list[int] = array(FRAME_WORDS)


class Work:
    """What is not part of any one game."""

    line: int
    logging: int
    logged: int
    #: Whether notes are written for a `Watcher`.
    watching: int
    #: Whether anyone will ask what a player remembers, and whether this game is real or only imagined.
    tracking: int
    real: int
    looking_ahead: int
    #: The present step's options, and what it must restore in order to pause.
    count: int
    entries: int
    declinable: int
    prompt: int
    #: What "that card" and "that pile" mean where the step stands, for the bot.
    topic_card: int
    topic_pile: int
    #: Whether a hand-written bot is sure of its choice.
    settled: int
    replayed: int
    step: int
    step_draws: int
    step_steps: int
    step_stack: int
    effort: int
    searcher: int
    imagined: int
    horizon: int
    last_round: int
    score_rows: int
    results_used: int
    gathered: int
    gathering: list[int] = array(lambda fixed: fixed.STACK + 1)
    player: list[int] = array(_players)
    #: Each player's random stream.
    key: list[int] = array(_players)
    draws: list[int] = array(_players)
    option: list[int] = array(MOST_OPTIONS + 1)
    #: Bits for the likenesses offered, each word with the number of the listing of options that it is from.
    listing: int
    likenesses: list[int] = array(64)
    likenesses_of: list[int] = array(64)
    kept: list[int] = array(MOST_OPTIONS + 1)
    form: list[int] = array(MOST_OPTIONS + 1)
    likeness: list[int] = array(MOST_OPTIONS + 1)
    values: list[int] = array(lambda fixed: (MOST_OPTIONS + 1) * fixed.WIDTH)
    taken: list[int] = array(_cards)
    cards: list[int] = array(_cards)
    places: list[int] = array(_cards)
    done: list[int] = array(_cards)
    true_design: list[int] = array(_cards)
    recalled: list[int] = array(_cards)
    home: list[int] = array(256)
    standing: list[int] = array(_players)
    real_player: list[int] = array(_players)
    candidate: list[int] = array(MOST_WEIGHED)
    gain: list[float] = array(MOST_WEIGHED)
    gain_squared: list[float] = array(MOST_WEIGHED)
    #: By line, 1 once it is reached and 2 once it is done; by ability, 1 once it could be used.
    reached: list[int] = array(lambda fixed: fixed.LINES + 1)
    usable: list[int] = array(lambda fixed: fixed.ABILITIES + 1)
    #: By ability, whether its cards are played as if they lacked it.
    blank: list[int] = array(lambda fixed: fixed.ABILITIES + 1)
    dealt: list[int] = array(_cards)
    #: For `luck`. In a varied game, cards are left out and some picks are random.
    varied: int
    twin: int
    twins: list[int] = array(MOST_IN_A_BATCH)
    dealing: int
    decisions_at_deal: int
    score_at_deal: list[int] = array(_players)
    luck_used: int
    luck_rows: int
    luck: list[float] = array(
        lambda fixed: LUCK_OF_A_BATCH + LUCK_OF_A_GAME + 4 * fixed.PLAYERS * (fixed.MEASURED + 1)
    )
    picks: int
    last_offered: list[int] = array(_designs)
    offered: list[int] = array(_designs)
    picked: list[int] = array(_designs)
    #: By design, the bits of the piles that it has reached.
    visited: list[int] = array(_designs)
    scores: list[int] = array(lambda fixed: MOST_SCORE_ROWS * fixed.PLAYERS)
    seeds: list[int] = array(lambda fixed: MOST_IN_A_BATCH * (fixed.PLAYERS + 2))
    results: list[int] = array(
        lambda fixed: MOST_IN_A_BATCH * (16 + fixed.CARDS + (MOST_SCORE_ROWS + 1) * fixed.PLAYERS)
    )
    event: list[int] = array(
        lambda fixed: (MOST_EVENTS + fixed.MORE_EVENTS + MOST_OPTIONS) * EVENT_WORDS * (fixed.WIDTH + 2)
    )


class Sets:
    """The search for the sets among some cards."""

    cards: int
    ways: int
    most: int
    best_key: int
    best_rung: int
    card: list[int] = array(_cards)
    left: list[int] = array(_cards)
    best_left: list[int] = array(_cards)
    member: list[int] = array(_cards)
    #: Masks of the pooled cards. The last two are for one kind of set, as are the later cards that join each.
    always_wild: int
    joined: int
    may_stand_in: int
    may_be_real: int
    joins: list[int] = array(MOST_POOLED)
    #: How many that are always wild are still free.
    wilds: int
    #: By kind of set, where its ways start and stop, and the fewest such cards in any.
    least_wilds: list[int] = array(lambda fixed: fixed.SETS + 1)
    first_way: list[int] = array(lambda fixed: fixed.SETS + 1)
    last_way: list[int] = array(lambda fixed: fixed.SETS + 1)
    #: Each way to make a set: its kind, its first real card, its number of cards that are always wild, and
    #: as masks its other cards and those of them that are real.
    way_first: list[int] = array(MOST_WAYS)
    way_wilds: list[int] = array(MOST_WAYS)
    way_set: list[int] = array(MOST_WAYS)
    way_cards: list[int] = array(MOST_WAYS)
    way_real: list[int] = array(MOST_WAYS)
    filled: int
    filling: list[int] = array(MOST_POOLED + 1)
    best_filled: int
    best_filling: list[int] = array(MOST_POOLED + 1)
    key_at: list[int] = array(_players)


class Net:
    """The self-taught bot: its weights, and the decisions that it is about to learn from."""

    learning: int
    measuring: int
    work: int
    features: int
    spans: int
    samples: int
    #: Whether the game must pause, so that its samples can be learnt from.
    full: int
    weighed: int
    batch: int
    updates: int
    touched: int
    #: Whose features are being worked out, and whether `Work.home` is filled for them.
    viewer: int
    recalled: int
    rate: float
    #: A pull towards even chances among labels, such as "Raise", whose worth rests on choices that are
    #: yet to be learnt. Unlike curiosity, it is felt even by one that is all but given up.
    doubt: float
    sharpness: float
    goal_games: float
    potential: float
    advice_squares: list[float] = array(MOST_ADVICE)
    advice_times: list[float] = array(MOST_ADVICE)
    #: From here up to `times` is what a lesson keeps.
    weight: list[Four] = array(_weights)
    mean: list[float] = array(_rows)
    scale: list[float] = array(_rows)
    #: By its first row, whether a block of features is no longer worked out.
    dropped: list[int] = array(_rows)
    #: What a hand-written bot counts in practice.
    lore: list[int] = array(lambda fixed: 6000 * fixed.OWN_BOT)
    advice_scale: list[float] = array(MOST_ADVICE)
    goal_scale: float
    times: list[float] = array(_rows)
    variance: list[float] = array(_rows)
    #: By row, the first of its block; by that, its sway on the outputs in one update, and in all.
    block: list[int] = array(_rows)
    last_sway: list[float] = array(_rows)
    sway: list[float] = array(_rows)
    #: By a prompt's first row, the mean square of its advantages.
    spread: list[float] = array(_rows)
    slope: list[Four] = array(_weights)
    mean_square: list[Four] = array(_weights)
    is_touched: list[int] = array(_rows)
    touched_row: list[int] = array(_rows)
    feature_row: list[int] = array(MOST_FEATURES + 1)
    feature_amount: list[int] = array(MOST_FEATURES + 1)
    #: A span is the features of a position, an option or a part of options, summed in the hidden layer.
    span_start: list[int] = array(_spans)
    hidden: list[Four] = array(lambda fixed: _spans(fixed) * FOURS)
    pull: list[Four] = array(lambda fixed: _spans(fixed) * FOURS)
    #: By an option's span: its chance, its value, the row that gives that, and its parts' spans or 0.
    chance: list[float] = array(_spans)
    worth: list[float] = array(_spans)
    output: list[int] = array(_spans)
    part: list[int] = array(lambda fixed: _spans(fixed) * fixed.WIDTH)
    #: By a part's span, what it describes; and by a hash of that, the latest such span.
    part_base: list[int] = array(_spans)
    part_value: list[int] = array(_spans)
    part_at: list[int] = array(256)
    weighed_option: list[int] = array(MOST_WEIGHED)
    weighed_part: list[int] = array(lambda fixed: MOST_WEIGHED * fixed.WIDTH)
    #: A sample's spans are its position's, its parts', its options' and last the critic's.
    sample_player: list[int] = array(MOST_SAMPLES)
    sample_prompt: list[int] = array(MOST_SAMPLES)
    sample_round: list[int] = array(MOST_SAMPLES)
    sample_span: list[int] = array(MOST_SAMPLES)
    sample_first: list[int] = array(MOST_SAMPLES)
    sample_critic: list[int] = array(MOST_SAMPLES)
    sample_choice: list[int] = array(MOST_SAMPLES)
    sample_value: list[float] = array(MOST_SAMPLES)
    #: By player, of the decision after the one being learnt from. A round of -1 means that there is none.
    next_round: list[int] = array(_players)
    next_value: list[float] = array(_players)
    advantage: list[float] = array(_players)


# The primitives that the compiler gives, beside min, max, int, float and sqrt.


def chain(first: int, following: list[int]) -> Iterator[int]:
    """A linked list's members. The loop may not change the list."""
    raise NotImplementedError


def fraction_of(fraction: int, whole: int) -> int:
    """`whole` times `fraction` over 2**32, both read as unsigned."""
    raise NotImplementedError


def count_bits(mask: int) -> int:
    raise NotImplementedError


def lowest_bit(mask: int) -> int:
    raise NotImplementedError


def four_of(number: float) -> Four:
    raise NotImplementedError


def lanes_total(four: Four) -> float:
    raise NotImplementedError


def copy_table(to: int, source: int) -> None:
    """Table 0 is the live one, and there is room for three copies."""
    raise NotImplementedError


def clear_table() -> None:
    raise NotImplementedError
