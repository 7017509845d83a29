"""Paints outlines. It uses flat colour only, so a drawing needs no PDF resources and no transparency."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from cardforge.render.color import WHITE, Color
from cardforge.render.vector.paths import box, circle

_BANDS = 24
_HAIRLINE = 0.4


class Pen:
    """Given `outline`, it saves ink: every shape is left white and drawn round in that colour."""

    def __init__(self, outline: Color | None = None) -> None:
        self.outline = outline
        #: What hides lines beneath when saving ink.
        self.blank = WHITE if outline else None
        self._scale = 1.0
        self._operators = ["1 j 1 J "]

    def operators(self) -> bytes:
        return "".join(self._operators).encode()

    def fill(self, path: str, color: Color, edge: Color | None = None, width: float = 0.5) -> None:
        if self.outline:
            hair = _HAIRLINE / self._scale
            self._operators.append(f"1 g {_parts(self.outline)} RG {hair:.3f} w {path}B\n")
        elif edge:
            self._operators.append(f"{_parts(color)} rg {_parts(edge)} RG {width:.2f} w {path}B\n")
        else:
            self.solid(path, color)

    def solid(self, path: str, color: Color, even_odd: bool = False) -> None:
        """Fill even when saving ink."""
        if path:
            self._operators.append(f"{_parts(color)} rg {path}{'f*' if even_odd else 'f'}\n")

    def stroke(self, path: str, color: Color, width: float = 0.5) -> None:
        if self.outline:
            color, width = self.outline, min(width, 2 * _HAIRLINE / self._scale)
        self._operators.append(f"{_parts(color)} RG {width:.2f} w {path}S\n")

    def beads(self, path: str, color: Color, size: float, gap: float, dash: float = 0) -> None:
        """A row of dots along the path, or of dashes."""
        self._operators.append(f"[{dash:g} {gap:.3f}] 0 d ")
        self.stroke(path, color, size)
        self._operators.append("[] 0 d ")

    def ring_of_beads(self, radius: float, number: int, color: Color, size: float) -> None:
        self.beads(circle(0, 0, radius), color, size, math.tau * radius / number + 0.002)

    def fade(self, x: float, y: float, width: float, height: float, top: Color, low: Color) -> None:
        self._operators.append(_fade(x, y, width, height, top, low))

    def glow(self, inner: float, outer: float, centre: Color, edge: Color) -> None:
        self._operators.append(_glow(inner, outer, centre, edge))

    @contextmanager
    def at(self, x: float = 0, y: float = 0, scale: float = 1, turn: float = 0) -> Iterator[None]:
        self._operators.append(f"q {_turning(turn, scale)} {x:.2f} {y:.2f} cm ")
        self._scale *= scale
        yield
        self._scale /= scale
        self._operators.append("Q\n")

    @contextmanager
    def inside(self, path: str, even_odd: bool = False) -> Iterator[None]:
        self._operators.append(f"q {path}{'W*' if even_odd else 'W'} n ")
        yield
        self._operators.append("Q\n")

    @contextmanager
    def around(self, times: int, turn: float = 0, step: float | None = None) -> Iterator[None]:
        """Repeat what the block draws around the origin."""
        between = f"{_turning(360 / times if step is None else step)} 0 0 cm "
        with self.at(turn=turn), self._repeated(times, between):
            yield

    @contextmanager
    def row(self, times: int, x: float, y: float = 0) -> Iterator[None]:
        with self._repeated(times, f"1 0 0 1 {x:.3f} {y:.3f} cm "):
            yield

    @contextmanager
    def mirrored(self) -> Iterator[None]:
        with self._repeated(2, "-1 0 0 1 0 0 cm "):
            yield

    @contextmanager
    def _repeated(self, times: int, between: str) -> Iterator[None]:
        start = len(self._operators)
        yield
        once = "".join(self._operators[start:])
        self._operators[start:] = ["q ", between.join([once] * times), "Q\n"]


@lru_cache(maxsize=64)
def _fade(x: float, y: float, width: float, height: float, top: Color, low: Color) -> str:
    bands = ((height * band / _BANDS, top.mix(low, band / (_BANDS - 1))) for band in range(_BANDS))
    return "".join(f"{_parts(color)} rg {box(x, y + at, width, height - at)}f\n" for at, color in bands)


@lru_cache(maxsize=64)
def _glow(inner: float, outer: float, centre: Color, edge: Color) -> str:
    return "".join(
        f"q {_turning(0, (outer + (inner - outer) * share) / 100)} 0 0 cm "
        f"{_parts(edge.mix(centre, share * share))} rg {circle(0, 0, 100)}f Q\n"
        for share in (band / (_BANDS - 1) for band in range(_BANDS))
    )


@lru_cache(maxsize=4096)
def _parts(color: Color) -> str:
    return f"{color[0]:.3f} {color[1]:.3f} {color[2]:.3f}"


@lru_cache(maxsize=1024)
def _turning(degrees: float, scale: float = 1) -> str:
    cosine, sine = math.cos(math.radians(degrees)) * scale, math.sin(math.radians(degrees)) * scale
    return f"{cosine:.5f} {sine:.5f} {-sine:.5f} {cosine:.5f}"
