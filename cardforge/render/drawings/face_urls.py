"""The URL of a card's face in a rulebook. WeasyPrint draws only a name, which is given its face later."""

SCHEME = "face:"
#: Each face is stretched to a square of this side, and scaled from that to its box.
SIDE = 200


def face_name(url: str) -> str:
    return f"/Face{url.removeprefix(SCHEME)}"
