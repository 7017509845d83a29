"""Lowers a whole game: the functions that the run-time routines call, and the tables that they read."""

from functools import partial

from cardforge.rules.check.program import Step, steps_in
from cardforge.rules.ir.code import Builder, binary, value_of
from cardforge.rules.lower import attributes, combinations, own_bot, statements, values, verbs
from cardforge.rules.lower.context import Context, fixed, table
from cardforge.rules.lower.features import SORTS, Features
from cardforge.rules.lower.module import ASIDE, Module, Pile, Setting
from cardforge.rules.nodes import holds
from cardforge.rules.runtime import memory

#: Importing them is what registers their lowerings.
_LOWERINGS = (values, verbs)
_CONTESTS = {"rivals": memory.RIVALS, "together": memory.TOGETHER, "house": memory.AGAINST_THE_HOUSE}


def lower(setting: Setting, *, whole: bool = True) -> tuple[Module, dict[str, int], dict[str, list[int]]]:
    """The module, and the constants and arrays of `Fixed`. Unless `whole`, only what Require needs."""
    module = Module(setting)
    functions = [
        _set_up,
        _starter,
        _unmet,
        attributes.keep_last_numbers,
        attributes.read_watched,
        _score_of,
        _goal_of,
        *[_play] * whole,
    ]
    functions += [
        combinations.set_size,
        combinations.joins_set,
        combinations.interchangeable,
        combinations.wildness,
    ]
    functions += [combinations.sets_differ, combinations.search_combination, combinations.push_key]
    for function in functions:
        module.function(function.__name__.lstrip("_"), partial(function, module))
    module.finish()
    features = Features(module)
    if whole:
        features.build()
        own_bot.link(module)
        module.finish()
    return module, _constants(module, features.rows), _arrays(module)


def _play(module: Module, code: Builder) -> None:
    c = Context(module, code, {"you": value_of(module.players == 1)})
    play, last = module.program.play, len(module.program.play) - module.program.last_lines
    with statements.routine(c):
        if ("cut-short", 3) in module.endings:
            with c.stack(), code.block() as over, c.with_(exit=over):
                statements.block(c, play[:last])
            for name in ("leaving", "turn", "rounds_open"):
                code.set(table(name), 0)
            play = play[last:]
        statements.block(c, play)


def _set_up(module: Module, code: Builder) -> None:
    for what, definitions in module.program.definitions.items():
        if what[0] == "width":
            width = binary("max", 1, binary("min", Context(module, code).value(definitions[0][1]), 1000))
            for number, pile in enumerate(module.piles):
                if pile.name == what[1] and number > ASIDE:
                    code.set(table("width", number), width)


def _starter(module: Module, code: Builder) -> None:
    for line, node in module.program.definitions.get(("turns",), [])[-1:]:
        c, player = Context(module, code, line=line), code.local("player")
        # The starter may be found by going round the players, which asks for the starter.
        with code.when(table("finding_starter").equals(0)):
            code.set(table("finding_starter"), 1)
            code.set(player, c.value(node))
            code.set(table("finding_starter"), 0)
        code.give(player)


def _unmet(module: Module, code: Builder) -> None:
    """The line of the first Require that does not hold."""
    for line, node in module.program.definitions.get(("require",), ()):
        with code.when(Context(module, code, line=line).value(node).equals(0)):
            code.give(line)


def _score_of(module: Module, code: Builder) -> None:
    """For charts and --json: the number that decides the winner, if it is stored, and else the score."""
    player, goal = code.parameter("player"), module.program.goal
    stored = goal and module.declared.attributes[goal[:2]].kind == "stored"
    holder, name = goal[:2] if goal and stored else ("player", "score")
    whose = code.local("whose", fixed("team_of", player) if holder == "team" else player)
    steps = code.local("steps", table("steps"))
    code.set(table("steps"), 100_000)
    score = code.local("score", attributes.read(Context(module, code), holder, name, whose))
    code.set(table("steps"), steps)
    code.give(score)


def _goal_of(module: Module, code: Builder) -> None:
    player, (holder, name, sign) = code.parameter("player"), module.program.goal or ("player", "score", 1)
    if module.declared.attributes[holder, name].sort == "number":
        whose = code.local("whose", fixed("team_of", player) if holder == "team" else player)
        code.give(attributes.read(Context(module, code), holder, name, whose) * sign)


def _markets(module: Module) -> set[str]:
    """The face-up piles that anyone may pick from, and the hand where whole hands are passed."""
    declared, hand = module.declared, module.declared.usual_pile("hand")
    names = {
        name
        for name, kind in declared.piles.items()
        if kind.sight == "everyone" and not kind.owned and kind.count == 1 and not declared.is_a_stack(name)
    }
    passed = any(map(_passes_every_card, steps_in(module.everything)))
    return names | ({hand} if hand and passed else set())


def _passes_every_card(step: Step) -> bool:
    whole = any(each.how == "all" and each.sort == "card" and not each.source[5:] for each in step.after)
    return whole and step.action[0] == "move" and holds(step.before, "neighbour")


def _constants(module: Module, rows: int) -> dict[str, int]:
    cards, program = len(module.setting.cards), module.program
    measured = len(module.designs) * (len(module.designs) <= memory.MOST_MEASURED)
    together = module.declared.contest == "together"
    return {
        "CARDS": cards,
        "PILES": len(module.piles) - 1,
        "PLAYERS": module.players,
        "DESIGNS": len(module.designs),
        "TEAMS": module.teams,
        "CONTEST": _CONTESTS[module.declared.contest],
        "CARD_NUMBERS": len(module.card_numbers),
        "VARIABLES": len(module.variables),
        "LINES": max(
            [
                *program.steps,
                *(verb.line.number for verb in module.declared.verbs),
                *(each.line for each in program.abilities),
                0,
            ]
        ),
        "SETS": len(module.declared.sets),
        "ABILITIES": len(program.abilities),
        "WIDTH": module.width,
        "STACK": 1024 + 12 * cards,
        "ROWS": max(1, rows),
        "IN_ROUNDS": holds(module.everything, "rounds"),
        "NAMES_STARTER": ("turns",) in program.definitions,
        "MORE_EVENTS": memory.MORE_IF_WATCHED * bool(module.setting.watched),
        "OWN_BOT": bool(module.setting.own_bot),
        "MEASURED": measured,
        "DEALS": bool(measured) and not together,
        "MARKETS": bool(measured and _markets(module)),
        "LEAVES_OUT": bool(measured) and (module.declared.brings_decks or together),
        "ATTACHES": "attach" in module.uses,
        "REMEMBERS": len(attributes.remembered(module)),
    }


def _arrays(module: Module) -> dict[str, list[int]]:
    declared, players = module.declared, range(module.players + 1)
    markets, names = _markets(module), list(dict.fromkeys(pile.name for pile in module.piles))
    team_of = [player and (player - 1) % module.teams + 1 for player in players]

    def sight(pile: Pile) -> int:
        seen = declared.piles[pile.name].sight if pile != module.piles[ASIDE] and pile.name else "nobody"
        sees = {"everyone": lambda _: True, "owner": pile.player.__eq__, "others": pile.player.__ne__}
        sees["team"] = lambda player: team_of[player] == team_of[pile.player]
        return sum(1 << player for player in players[1:] if seen in sees and sees[seen](player))

    def as_first_player(viewer: int, number: int) -> int:
        owner = module.piles[number].player
        return number - owner + (owner - viewer) % module.players + 1 if owner else number

    def start(holder: str, name: str, whose: int = 1) -> int:
        return declared.attributes[holder, name].start if whose or holder == "shared" else 0

    return {
        "design_at": [0, *(design for design, _ in module.setting.cards)],
        "starts_in": [
            0,
            *(module.first_pile["deck"] + by - 1 if by else ASIDE for _, by in module.setting.cards),
        ],
        "holder": [pile.player for pile in module.piles],
        "sight": list(map(sight, module.piles)),
        "in_play": [pile.name in module.program.zones for pile in module.piles],
        "is_market": [pile.name in markets for pile in module.piles],
        "name_bit": [1 << names.index(pile.name) % 31 for pile in module.piles],
        "of_the_rules": [form.line > 0 for form in module.forms],
        "as_first_player": [
            as_first_player(viewer, at) for viewer in players for at in range(len(module.piles))
        ],
        "team_of": team_of,
        "card_starts": [start("card", name) for name in module.card_numbers],
        "variable_starts": [start(*variable) for variable in module.variables],
        "printed": module.printed,
        "sorts": [
            SORTS[sort]
            for form in module.forms
            for sort in (*form.sorts, *[""] * module.width)[: module.width]
        ],
        "lists": module.lists,
    }
