"""The colours that a deck may name."""

import re

from cardforge.model.findings import nearest

Rgb = tuple[float, float, float]

# The plain names are as a printer would mix them, not as a screen shows them.
_NAMED = {
    "black": "16161a", "blue": "2757a8", "brown": "7a4a2b", "gray": "808080", "green": "237a46",
    "grey": "808080", "orange": "ec8420", "pink": "ec8fb0", "purple": "6b3a96", "red": "b8262c",
    "white": "ffffff", "yellow": "f4d03a",
    "agate": "b5754f", "amber": "f2a91c", "amethyst": "8a5bbf", "aquamarine": "7fd6c8",
    "brass": "c2a23f", "bronze": "a9713a", "carnelian": "b3391b", "charcoal": "36404a",
    "citrine": "e9bf2a", "cobalt": "1249a6", "copper": "b86b3a", "coral": "f57a5f", "cream": "faf1d6",
    "diamond": "e9f4f8", "ebony": "22201d", "emerald": "12895a", "garnet": "7a1f31", "gold": "dcae3a",
    "iron": "55595e", "ivory": "fbf6e4", "jade": "2f9c74", "jasper": "b5453a", "jet": "1c1c1e",
    "lapis": "26499c", "lapislazuli": "26499c", "malachite": "139a58", "moonstone": "d5e0e8",
    "obsidian": "1b1824", "ochre": "c98a2b", "onyx": "1f2123", "opal": "d5e8e3", "pearl": "f1ebdd",
    "peridot": "a9c23f", "platinum": "e2e2e0", "quartz": "efe9ec", "rose": "d9607f",
    "rosequartz": "f0c4c8", "ruby": "a8153b", "rust": "a8481c", "sand": "dfc99a", "sapphire": "174a9e",
    "slate": "55657a", "tanzanite": "5650b0", "topaz": "eeae52", "tourmaline": "3f9683",
    "turquoise": "35b8b2",
}  # fmt: skip
_HEX = re.compile(r"#?([0-9a-f]{6}|[0-9a-f]{3})")


def is_color_name(word: str) -> bool:
    return word in _NAMED


def rgb(name: str) -> Rgb:
    """Read a colour's name, a gem's or hex; raise ValueError, in a designer's words, otherwise."""
    key = re.sub(r"[\s_-]", "", name.lower())
    if found := _HEX.fullmatch(_NAMED.get(key, key)):
        digits = found[1] if len(found[1]) == 6 else "".join(digit * 2 for digit in found[1])
        red, green, blue = bytes.fromhex(digits)
        return red / 255, green / 255, blue / 255

    from tinycss2.color3 import RGBA, parse_color

    web = parse_color(key) if key.isalpha() else None
    if isinstance(web, RGBA) and web.alpha == 1:
        return web.red, web.green, web.blue
    example = (nearest(key, _NAMED) or "emerald").title()
    raise ValueError(f'"{name}" is not a colour name such as {example}, or hex in quotes such as "#1f6f43"')
