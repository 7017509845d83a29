"""The URL of a card's face in a rulebook. WeasyPrint draws only a name, which is given its face later."""

SCHEME = "face:"
#: Each face is stretched to a square of this side, and scaled from that to its box.
SIDE = 200
#: Ends the URL of a face that has not the shape of its box, so that CSS can leave out the box's border.
ODD = "-odd"


def face_name(url: str) -> str:
    return f"/Face{url.removeprefix(SCHEME).removesuffix(ODD)}"
