"""The functions that the compiler writes for each game, and the run-time routines call."""


def set_up() -> None:
    raise NotImplementedError


def play() -> None:
    raise NotImplementedError


def starter() -> int:
    """The player with whom turn order starts."""
    raise NotImplementedError


def score_of(player: int) -> int:
    raise NotImplementedError


def goal_of(player: int) -> int:
    """The number that decides the winner, with its sign turned if the lowest wins; 0 if none does."""
    raise NotImplementedError


def keep_last_numbers(card: int) -> None:
    raise NotImplementedError


def joins_set(kind: int, card: int, other: int) -> int:
    """Whether two real cards can be in one set of this kind."""
    raise NotImplementedError


def set_size(kind: int) -> int:
    raise NotImplementedError


def interchangeable(kind: int, card: int, other: int) -> int:
    raise NotImplementedError


def wildness(combination: int, player: int, kind: int, card: int, real: int) -> int:
    """2 if the card is always wild, 1 if it may stand in beside the card `real` (or any, for 0), else 0."""
    raise NotImplementedError


def sets_differ(combination: int, card: int, other: int) -> int:
    raise NotImplementedError


def search_combination(combination: int, player: int) -> None:
    """Fill `Sets.card`, find the ways to make each set, and try each rung."""
    raise NotImplementedError


def push_key(combination: int, player: int, rung: int) -> None:
    """Push what the Compare lines give for `Sets.filling`."""
    raise NotImplementedError


def position_features(player: int, base: int) -> None:
    """Each of these adds features whose rows start at `base`."""
    raise NotImplementedError


def value_features(player: int, sort: int, value: int, base: int) -> None:
    raise NotImplementedError


def placing_features(player: int, card: int, pile: int, base: int) -> None:
    raise NotImplementedError


def critic_features(player: int, base: int) -> None:
    raise NotImplementedError


def form_base(form: int, place: int) -> int:
    """The first row of one of a form's sets of features, which `runtime.features` numbers."""
    raise NotImplementedError


def weigh_advice(player: int) -> None:
    raise NotImplementedError
