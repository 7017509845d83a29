"""Converts RGB to CMYK within a printer's ink limit. Black text uses black ink alone."""

import io
from functools import cache
from itertools import product
from typing import Any

import numpy as np
from PIL import Image, ImageChops, ImageCms, ImageFilter

INK_LIMIT = 2.4

_STEPS = 21
# Roughly how solid inks look on coated stock, in sRGB, with black counting fastest and cyan slowest. Cyan
# is beyond what a screen can show, and so has less than no red.
_OVERPRINTS = (
    (255, 255, 255), (35, 31, 32), (255, 242, 25), (28, 25, 0),
    (236, 30, 140), (35, 0, 0), (237, 35, 36), (34, 0, 0),
    (-45, 174, 239), (-15, 15, 36), (-30, 166, 80), (-15, 19, 0),
    (46, 48, 146), (0, 0, 2), (54, 54, 57), (0, 0, 0),
)  # fmt: skip


def is_press_profile(profile: bytes) -> bool:
    try:
        _transform(profile)
    except (ImageCms.PyCMSError, OSError):
        return False
    return True


def profile_name(profile: bytes) -> str:
    return ImageCms.getProfileDescription(ImageCms.ImageCmsProfile(io.BytesIO(profile))).strip()


def separate(image: Image.Image, without_black: Image.Image, profile: bytes | None) -> Image.Image:
    """`without_black` is the same picture with its black text drawn white.

    The difference between the two is how much of each pixel the text covers. There the ground is converted
    alone and black ink laid over it: four inks would blur small letters on a press.
    """
    covered = np.asarray(ImageChops.subtract(without_black, image).convert("L")).ravel()
    text = np.flatnonzero(covered)
    share = covered[text, None] / np.float32(255)
    colors = np.array(image).reshape(-1, 3)
    colors[text] = np.minimum(255, colors[text] / np.maximum(1 - share, 0.004))
    ground = Image.frombytes("RGB", image.size, colors.tobytes())
    converted = _transform(profile).apply(ground) if profile else ground.filter(_built_in())
    inks = np.array(converted).reshape(-1, 4)
    inks[text] = inks[text] * (1 - share) + share * (0, 0, 0, 255) + 0.5

    most = int(INK_LIMIT * 255) - 1
    heavy = np.flatnonzero(inks.sum(axis=1, dtype=np.uint16) > most)
    inks[heavy] = _lightened(inks[heavy].astype(np.float32), most)
    return Image.frombytes("CMYK", image.size, inks.tobytes())


def _lightened(inks: Any, most: int) -> Any:
    """Black takes over the grey that the other three make, so that a dark colour stays dark."""
    colored, black = inks[:, :3], inks[:, 3]
    grey = np.minimum.reduce([(inks.sum(axis=1) - most) / 2, colored.min(axis=1), 255 - black])
    colored -= grey[:, None]
    black += grey
    colored *= np.minimum(1, (most - black) / colored.sum(axis=1))[:, None]
    return inks


@cache
def _transform(profile: bytes) -> ImageCms.ImageCmsTransform:
    return ImageCms.buildTransform(
        ImageCms.createProfile("sRGB"),
        ImageCms.ImageCmsProfile(io.BytesIO(profile)),
        "RGB",
        "CMYK",
        ImageCms.Intent.RELATIVE_COLORIMETRIC,
        ImageCms.Flags.BLACKPOINTCOMPENSATION,
    )


@cache
def _built_in() -> ImageFilter.Color3DLUT:
    """For each colour, the inks whose overprint comes nearest to it, with black preferred to the others."""
    levels = np.linspace(0, 1, _STEPS)
    wanted = np.array([(red, green, blue) for blue, green, red in product(levels, repeat=3)])
    black = 1 - wanted.max(axis=1, keepdims=True)
    inks = np.hstack([1 - wanted - black, black])
    thrift = np.diag([0.004, 0.004, 0.004, 0])
    for _ in range(30):
        seen = _overprint(inks)
        slopes = np.stack([(_overprint(inks + nudge) - seen) * 100 for nudge in np.eye(4) / 100], axis=1)
        over = np.maximum(0, inks.sum(axis=1, keepdims=True) - INK_LIMIT)
        pull = (slopes @ (wanted - seen)[..., None])[..., 0] - inks @ thrift - over
        # An ink that is already at none or all, and is pulled further, takes no part in this step.
        free = ~(((inks <= 0) & (pull < 0)) | ((inks >= 1) & (pull > 0)))
        stiffness = slopes @ slopes.transpose(0, 2, 1) + thrift + (over > 0)[..., None]
        stiffness = stiffness * free[:, None] * free[..., None] + np.eye(4) * 0.02
        inks = np.clip(inks + np.linalg.solve(stiffness, (pull * free)[..., None])[..., 0], 0, 1)
    return ImageFilter.Color3DLUT(_STEPS, inks.ravel().tolist(), channels=4, target_mode="CMYK")


def _overprint(inks: Any) -> Any:
    """Neugebauer's model: the solids, mixed by how much of the paper each combination of dots covers."""
    shares = np.ones((len(inks), 1))
    for ink in inks.T:
        shares = (shares[:, :, None] * np.stack([1 - ink, ink], axis=1)[:, None]).reshape(len(inks), -1)
    return shares @ np.array(_OVERPRINTS) / 255
