"""Which figure a card's words call for."""

from collections.abc import Callable

from cardforge.model.colors import is_color_name, rgb
from cardforge.render.color import Color
from cardforge.render.names import plain_words
from cardforge.render.vector import creatures, crops, living, ornaments, things, works
from cardforge.render.vector.inks import Inks
from cardforge.render.vector.name_random import NameRandom
from cardforge.render.vector.pen import Pen

Figure = Callable[[Pen, Inks, NameRandom], None]

_GREENS, _EARTHS, _BLUES, _FIRES = (130, 145, 165), (45, 60, 72), (205, 230, 255), (30, 42)
_RANKS = ("king", "queen", "prince", "princess", "emperor", "duke", "royal")
_ANY: tuple[int, ...] = (25, 50, 150, 185, 215, 250, 295, 330, 355)

# Each figure, the hues that suit it, and the words that call for it.
_MOTIFS: tuple[tuple[Figure, tuple[int, ...], str], ...] = (
    (living.tree, _GREENS, "tree forest grove oak elm willow baobab orchard jungle wood druid"),
    (living.palm, _GREENS, "palm fern frond oasis island"),
    (living.sheaf, (72, 125), "grain wheat millet barley rice corn maize harvest field farm farmer reed"),
    (living.sprout, _GREENS, "sprout seedling plant root herb leaf leaves sapling garden grow growth"),
    (living.wreath, _GREENS, "thorn hedge vine bramble briar wreath ivy laurel"),
    (living.fruit, (20, 50, 340), "fig nut seed pod pear papaya pomegranate"),
    (crops.bough, (20, 45, 330), "berry berries apple cherry olive branch bough twig graft acorn"),
    (crops.basket, _EARTHS, "basket fruit feast market bounty supply"),
    (crops.tuber, _EARTHS, "yam tuber potato cassava turnip carrot beet crop"),
    (crops.mushrooms, (25, 45, 300), "mushroom fungus toadstool spore rot compost decay swamp"),
    (crops.seedling, _EARTHS, "transplant nursery planter potted repot"),
    (crops.log, _EARTHS, "timber heartwood log lumber stump firewood"),
    (living.scales, _EARTHS, "pangolin armadillo scale fossil lizard"),
    (living.moth, _ANY, "moth butterfly fairy pixie"),
    (creatures.beetle, _EARTHS, "insect beetle bee wasp ant termite scarab bug swarm"),
    (creatures.fish, _BLUES, "fish carp trout salmon shark whale fisher"),
    (creatures.wolf, (55, 255), "wolf wolves fox dog hound jackal hyena coyote werewolf"),
    (creatures.skull, (290, 150, 20), "skull skeleton bone death zombie undead grave curse lich poison"),
    (living.bird, _ANY, "bird flock eagle hawk owl crow raven phoenix dove heron feather wing angel"),
    (living.antelope, _EARTHS, "antelope gazelle deer stag goat ram bull ox beast herd"),
    (living.cat, (66,), "cat leopard lion tiger panther jaguar lynx"),
    (living.elephant, (250, 285), "elephant mammoth tusk ivory"),
    (living.serpent, _ANY, "serpent snake viper python dragon drake wyrm worm eel venom"),
    (things.crystals, _ANY, "crystal gem jewel stone ore shard"),
    (things.crystals, _BLUES, "salt ice frost quartz diamond"),
    (things.peaks, (40, 255, 290), "mountain peak hill cliff rock horizon valley chalk land"),
    (things.strata, _EARTHS, "soil earth loam sand dune desert mud dust"),
    (things.waves, _BLUES, "sea ocean wave tide river lake flood water"),
    (things.drop, _BLUES, "rain drop dew tear spring"),
    (things.flame, _FIRES, "fire flame ember blaze torch burn forge fury fireball"),
    (things.moon, (265, 290), "moon night shadow dark dream sleep"),
    (things.eye, _ANY, "eye sight vision seer watcher scout spy hunch insight oracle"),
    (things.vessel, _EARTHS, "vessel pot jar urn vase gourd"),
    (things.bell, (70, 240), "bell gong alarm"),
    (things.chimes, _BLUES, "chime music song flute bard"),
    (things.mask, _ANY, "mask face ghost spirit trickster thief rogue goblin"),
    (things.hourglass, _ANY, "time hour hourglass clock delay"),
    (things.shell, (20, 50, 350), "shell clam pearl scallop"),
    (things.shield, _ANY, "shield guard knight armor armour defender soldier paladin block"),
    (things.blade, _ANY, "sword blade dagger knife strike duel warrior attack slash"),
    (works.cowries, _EARTHS, "cowrie cowry necklace bead"),
    (works.bricks, _FIRES, "clay brick wall adobe kiln"),
    (works.tower, (60, 255, 290), "tower castle fort fortress keep city town village temple citadel"),
    (works.crown, (20, 265, 310), "crown king queen prince princess emperor throne royal duke"),
    (works.coins, (75,), "coin gold treasure money tax merchant wealth bank"),
    (works.book, (20, 255, 300), "book tome scroll library scholar wizard mage sage lore"),
    (works.flask, (150, 320, 200), "potion elixir flask bottle brew alchemist heal healing"),
    (works.bolt, (265, 290), "bolt lightning thunder shock spark"),
    (works.ship, _BLUES, "ship boat canoe sail sailor pirate voyage harbor harbour"),
    (ornaments.comb, (68,), "honey hive wax comb"),
    (ornaments.knot, _EARTHS, "knot cord rope thread chain bond net"),
    (ornaments.whirl, _BLUES, "wind storm breath gale breeze air whirlwind smoke"),
    (ornaments.ripples, _ANY, "echo ripple sound ring"),
    (ornaments.nested, _ANY, "vertigo maze portal gate"),
    (ornaments.nested, _BLUES, "glass prism mirror"),
    (ornaments.compass, _ANY, "star compass map iron metal steel"),
    (ornaments.seeds, _EARTHS, "sun summer dawn season"),
    (ornaments.rosette, _ANY, "flower bloom blossom rose lotus"),
    (ornaments.orbits, _ANY, "planet orbit cosmos atom void"),
)
_BY_WORD = {word: (figure, hues) for figure, hues, words in _MOTIFS for word in words.split()}


def motif(name: str, kind: str, rng: NameRandom) -> tuple[Figure, float]:
    """A figure and its hue. The name's last telling word decides, then the kind's, and else chance.

    A colour in the name, as in Ruby Dragon, gives the hue.
    """
    words = plain_words(name)
    figure: Figure
    figure, hues = rng.pick(ornaments.ABSTRACT), _ANY
    # "Termite Queen" is a termite, so a rank counts only where nothing else does.
    for word in sorted((*reversed(words), *plain_words(kind)), key=lambda word: word in _RANKS):
        if found := _BY_WORD.get(word) or _BY_WORD.get(word.removesuffix("s")):
            figure, hues = found
            break
    return figure, next(filter(None, map(_hue_of, words)), rng.pick(hues))


def _hue_of(word: str) -> float | None:
    if not is_color_name(word):
        return None
    _, chroma, hue = Color(*rgb(word)).lch()
    # A figure is mostly shadow, and the shadow of pure yellow is olive.
    return None if chroma < 0.06 else 76 if 76 < hue < 115 else hue
