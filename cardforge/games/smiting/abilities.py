"""Every sentence that Smiting plays. Each effect sets one trait of the card that carries it."""

from dataclasses import dataclass, field, replace

from cardforge.engine.abilities import Sentence, effects
from cardforge.model.cards import Card
from cardforge.model.dice import Dice


@dataclass(frozen=True, slots=True)
class Traits:
    """How a design fights."""

    attack: Dice | None = None
    blocks_when_ex: bool = True
    #: It is ready at the start of its owner's this-many-th turn after it became EX.
    ex_turns: int = 2
    regains: tuple[Dice, ...] = ()
    armour: int = 0
    boost: int = 0
    #: For each moment at which an ability matters, the (card, ability) pairs to note as usable.
    uses: dict[str, list[tuple[int, int]]] = field(default_factory=dict)


class Effect:
    #: One of "ex", "regain", "hit" and "boost".
    moment = "ex"

    def grant(self, traits: Traits) -> Traits:
        raise NotImplementedError


class NoBlockWhenEx(Effect):
    def grant(self, traits: Traits) -> Traits:
        return replace(traits, blocks_when_ex=False)


class QuickToReady(Effect):
    def grant(self, traits: Traits) -> Traits:
        return replace(traits, ex_turns=1)


@dataclass(frozen=True)
class Regain(Effect):
    dice: Dice
    moment = "regain"

    def grant(self, traits: Traits) -> Traits:
        return replace(traits, regains=(*traits.regains, self.dice))


@dataclass(frozen=True)
class Armour(Effect):
    damage: int
    moment = "hit"

    def grant(self, traits: Traits) -> Traits:
        return replace(traits, armour=traits.armour + self.damage)


@dataclass(frozen=True)
class Boost(Effect):
    damage: int
    moment = "boost"

    def grant(self, traits: Traits) -> Traits:
        return replace(traits, boost=traits.boost + self.damage)


SENTENCES = (
    Sentence(
        "When EX( \\(exhausted\\)), this {card} cannot block attack(s).",
        NoBlockWhenEx,
        "When EX (exhausted), this Veve cannot block attacks.",
        "While EX",
        "Any other card may block even when it is EX.",
    ),
    Sentence(
        "This {card} is EX until (the|its) owner's next turn.",
        QuickToReady,
        "This Veve is EX until the owner’s next turn.",
        "While EX",
        "Once EX, it is ready at the start of that turn, a turn sooner than other cards.",
    ),
    Sentence(
        "At the start of your turn, this {card} regain(s) {dice:dice} Health.",
        Regain,
        "At the start of your turn, this card regains 1D4 Health.",
        "Your turn",
        "Never above the Health that it rolled.",
    ),
    Sentence(
        "This {card} take(s) {damage:int} (less|fewer) damage from each attack.",
        Armour,
        "This card takes 1 less damage from each attack.",
        "Attacked",
        "Also when it blocks. Damage is never below 0.",
    ),
    Sentence(
        "Card(s) beside this {card} deal(s) {damage:int} extra damage.",
        Boost,
        "Cards beside this card deal 1 extra damage.",
        "Attacking",
        "Beside is the same row of the next column. Bonuses add up.",
    ),
)


def traits_of(card: Card, number: int) -> Traits:
    traits = Traits(card.attack)
    for index, effect in effects(card, SENTENCES):
        traits = effect.grant(traits)
        traits.uses.setdefault(effect.moment, []).append((number, index))
    return traits
