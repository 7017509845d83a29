"""Which figure a card's words call for."""

from collections.abc import Callable

from cardforge.render.vector import living, ornaments, things
from cardforge.render.vector.inks import Inks, Luck
from cardforge.render.vector.pen import Pen
from cardforge.render.words import plain_words

Figure = Callable[[Pen, Inks, Luck], None]

_GREENS, _EARTHS, _BLUES, _FIRES = (130, 145, 165), (45, 60, 72), (205, 230, 255), (30, 42)
_ANY = (25, 50, 150, 185, 215, 250, 295, 330, 355)

# Each figure, the hues that suit it, and the words that call for it.
_MOTIFS: tuple[tuple[Figure, tuple[int, ...], str], ...] = (
    (living.tree, _GREENS, "tree forest grove oak elm willow baobab orchard jungle wood"),
    (living.palm, _GREENS, "palm fern frond oasis island"),
    (living.sheaf, (72, 125), "grain wheat millet barley rice corn maize harvest field farm reed"),
    (living.sprout, _GREENS, "sprout seedling plant root herb leaf leaves crop sapling garden grow"),
    (living.wreath, _GREENS, "thorn hedge vine bramble briar wreath ivy laurel"),
    (living.fruit, (20, 50, 340), "fruit nut seed berry apple pod fig acorn bean"),
    (living.scales, _EARTHS, "pangolin armadillo scale fossil lizard"),
    (living.moth, _ANY, "moth butterfly insect beetle bee wasp ant termite locust swarm fairy"),
    (living.bird, _ANY, "bird flock eagle hawk owl crow raven phoenix dove feather wing angel"),
    (living.antelope, _EARTHS, "antelope gazelle deer stag goat ram bull ox beast herd"),
    (living.cat, (66,), "cat leopard lion tiger panther jaguar lynx"),
    (living.elephant, (250, 285), "elephant mammoth tusk ivory"),
    (living.serpent, _ANY, "serpent snake viper python dragon wyrm worm eel venom"),
    (things.crystals, _ANY, "crystal gem jewel stone quartz salt ice ore shard diamond"),
    (things.peaks, (40, 255, 290), "mountain peak hill cliff rock horizon valley chalk land"),
    (things.strata, _EARTHS, "soil earth clay loam sand dune desert mud dust compost"),
    (things.waves, _BLUES, "sea ocean wave tide river lake flood water"),
    (things.drop, _BLUES, "rain drop dew tear spring potion"),
    (things.flame, _FIRES, "fire flame ember blaze torch burn forge fury fireball"),
    (things.moon, (265, 290), "moon night shadow dark dream sleep"),
    (things.eye, _ANY, "eye sight vision seer watcher scout spy hunch insight oracle"),
    (things.vessel, _EARTHS, "vessel pot jar urn vase gourd flask bottle"),
    (things.bell, (70, 240), "bell gong alarm"),
    (things.chimes, _BLUES, "chime music song flute"),
    (things.mask, _ANY, "mask face ghost spirit trickster thief"),
    (things.hourglass, _ANY, "time hour hourglass clock delay"),
    (things.shell, (20, 50, 350), "shell clam pearl scallop"),
    (things.shield, _ANY, "shield guard knight armor armour defender soldier"),
    (things.blade, _ANY, "sword blade dagger knife strike duel warrior"),
    (ornaments.comb, (68,), "honey hive wax comb"),
    (ornaments.knot, _EARTHS, "knot cord rope thread chain bond net"),
    (ornaments.whirl, _BLUES, "wind storm breath gale breeze air whirlwind smoke"),
    (ornaments.ripples, _ANY, "echo ripple sound ring timber heartwood"),
    (ornaments.nested, _ANY, "vertigo maze portal gate glass prism"),
    (ornaments.compass, _ANY, "star compass map iron metal steel"),
    (ornaments.seeds, _EARTHS, "sun summer dawn season"),
    (ornaments.rosette, _ANY, "flower bloom blossom rose lotus"),
    (ornaments.orbits, _ANY, "planet orbit cosmos atom void"),
)
_BY_WORD = {word: (figure, hues) for figure, hues, words in _MOTIFS for word in words.split()}


def motif(name: str, kind: str, luck: Luck) -> tuple[Figure, int]:
    """A figure and its hue. The name's last telling word decides, then the kind's, and else luck."""
    for word in (*reversed(plain_words(name)), *plain_words(kind)):
        if found := _BY_WORD.get(word) or _BY_WORD.get(word.removesuffix("s")):
            return found[0], luck.pick(found[1])
    return luck.pick(ornaments.ABSTRACT), luck.pick(_ANY)
