"""Cuts a box out of its PDF and folds it, knowing only the lines. Lengths are millimetres."""

from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
import pikepdf

#: The PDF's numbers are rounded to less than this.
NEAR = 0.02


def lines_in(path):
    """Each piece's page size, its closed solid line, and the dashed lines within that. y runs up."""
    pieces = []
    with pikepdf.open(path) as pdf:
        for page in pdf.pages:
            drawn = _strokes(page)
            cuts = {line.tobytes(): line for layer, dashed, line in drawn if layer == "/Cut" and not dashed}
            folds = [line for layer, dashed, line in drawn if layer == "/Fold" and dashed]
            for cut in cuts.values():
                own = [fold for fold in folds if holds(cut, fold.mean(axis=0))]
                pieces.append((np.array(list(map(float, page.MediaBox))[2:]) * 25.4 / 72, cut, own))
    return pieces


def _strokes(page):
    state, saved, layer, paths, drawn = (np.diag([25.4 / 72, 25.4 / 72, 1]), False), [], None, [], []
    for operands, operator in pikepdf.parse_content_stream(page):
        match str(operator):
            case "q":
                saved.append(state)
            case "Q":
                state = saved.pop()
            case "cm":
                state = np.c_[np.reshape(list(map(float, operands)), (3, 2)), [0, 0, 1]] @ state[0], state[1]
            case "d":
                state = state[0], len(operands[0]) > 0
            case "BDC" | "EMC":
                layer, paths = operands[1] if operands else None, []
            case "m" | "l" as step if layer:
                paths += [[]] if step == "m" else []
                paths[-1].append((np.array([*map(float, operands), 1]) @ state[0])[:2])
            case "S" if layer:
                drawn += [(layer, state[1], np.array(path)) for path in paths]
                paths = []
    return drawn


def holds(polygon, point):
    (x, y), crossings = point, 0
    for (ax, ay), (bx, by) in pairwise([*polygon, polygon[0]]):
        crossings += (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay)
    return bool(crossings % 2)


@dataclass(eq=False)
class Flat:
    """A panel or a flap. `to_space` takes its place on the sheet to its place in the box."""

    outline: np.ndarray
    to_space: np.ndarray = None
    hinges: list = field(default_factory=list)

    @property
    def points(self):
        ones = np.ones((len(self.outline), 1))
        return (np.c_[self.outline, 0 * ones, ones] @ self.to_space.T)[:, :3]

    @property
    def low(self):
        return self.points.min(axis=0)

    @property
    def high(self):
        return self.points.max(axis=0)

    @property
    def axis(self):
        """The one that it is square to."""
        return int(np.argmin(self.high - self.low))

    @property
    def plane(self):
        return self.low[self.axis]

    @property
    def printed_side(self):
        """Along its axis: 1 or -1."""
        return round(self.to_space[self.axis, 2])

    def stops(self, start, direction):
        """Whether a ray would meet it."""
        back = np.linalg.inv(self.to_space)
        start, direction = back @ [*start, 1], back @ [*direction, 0]
        far = -start[2] / direction[2]
        return far > 0 and holds(self.outline, (start + far * direction)[:2])


def _with_corner(polygon, point):
    """The polygon with a corner at a point of its edge, and which corner that is."""
    for at, corner in enumerate(polygon):
        if np.linalg.norm(corner - point) < NEAR:
            return polygon, at
    for at, (one, other) in enumerate(pairwise([*polygon, polygon[0]])):
        share = np.clip((point - one) @ (other - one) / ((other - one) @ (other - one)), 0, 1)
        if np.linalg.norm(one + share * (other - one) - point) < NEAR:
            return np.insert(polygon, at + 1, point, axis=0), at + 1
    raise AssertionError(f"the fold at {point} does not reach the edge of its panel")


def _parted(cut, folds):
    parts = [cut]
    for ends in folds:
        whole = parts.pop(next(at for at, part in enumerate(parts) if holds(part, ends.mean(axis=0))))
        for end in ends:
            whole, _ = _with_corner(whole, end)
        first, last = sorted(_with_corner(whole, end)[1] for end in ends)
        parts += [whole[first : last + 1], np.r_[whole[last:], whole[: first + 1]]]
    return [Flat(part) for part in parts]


def folded(cut, folds):
    """Every fold is a right angle, with the print outside. The first flat is the glue flap, and stays put."""
    flats = sorted(_parted(cut, folds), key=lambda flat: flat.outline[:, 0].min())
    flats[0].to_space, waiting = np.eye(4), [flats[0]]
    while waiting:
        flat = waiting.pop()
        for one, other in folds:
            middle, across = (one + other) / 2, (other - one)[::-1] * [1, -1] / np.linalg.norm(other - one)
            for out in (across, -across):
                beyond = next(each for each in flats if holds(each.outline, middle + out * 0.1))
                if holds(flat.outline, middle - out * 0.1) and beyond.to_space is None:
                    beyond.to_space = flat.to_space @ _quarter_turn(middle, out)
                    flat.hinges.append(beyond)
                    beyond.hinges.append(flat)
                    waiting.append(beyond)
    return flats


def _quarter_turn(hinge, out):
    """What lies `out` from the hinge goes down, away from the print."""
    out, up, turn = np.array([*out, 0]), np.array([0, 0, 1]), np.eye(4)
    turn[:3, :3] += np.outer(-up - out, out) + np.outer(out - up, up)
    turn[:3, 3] = [*hinge, 0] - turn[:3, :3] @ [*hinge, 0]
    return turn


def last_wall(flats):
    """The one at the far end of the row from the glue flap."""
    walls = [flat for flat in flats if flat.high[1] - flat.low[1] > flats[0].high[1] - flats[0].low[1]]
    return max(walls, key=lambda flat: flat.outline[:, 0].max())


def glued(first, second, stock):
    """The second piece turned about, with its flap inside the first's last wall, flush with its edge."""
    for flat in second:
        flat.to_space = np.diag([-1, 1, -1, 1]) @ flat.to_space
    wall, flap = last_wall(first), second[0]
    shift = np.eye(4)
    shift[0, 3] = wall.low[0] - flap.low[0]
    shift[1, 3] = (wall.low[1] + wall.high[1] - flap.low[1] - flap.high[1]) / 2
    shift[2, 3] = wall.plane - wall.printed_side * stock - flap.plane
    for flat in second:
        flat.to_space = shift @ flat.to_space
    return [*first, *second]
