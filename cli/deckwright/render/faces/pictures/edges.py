"""An image that is a whole card: its rounded corners made square, and its edge drawn on into the bleed."""

import math
from typing import cast

from PIL import Image, ImageOps

# In levels of 255.
_SAME = 24
# Of the shorter side.
_SMALLEST_RADIUS, _LARGEST_RADIUS = 0.015, 0.14


def corner_radius(image: Image.Image) -> float:
    """In pixels. 0 unless all four corners are cut off alike, with white or nothing behind them."""
    width, height = image.size
    longest = round(min(image.size) * _LARGEST_RADIUS * (1 - math.sqrt(0.5)))

    def is_blank(x: int, y: int) -> bool:
        *color, alpha = (*cast(tuple[int, ...], image.getpixel((x, y))), 255)[:4]
        return alpha < 128 or min(color) > 255 - _SAME

    def depth(left: bool, top: bool) -> int:
        places = ((step if left else width - 1 - step, step if top else height - 1 - step) for step in range(longest))
        return next((step for step, place in enumerate(places) if not is_blank(*place)), 0)

    depths = [depth(left, top) for left in (True, False) for top in (True, False)]
    middles = (width // 2, 0), (width // 2, height - 1), (0, height // 2), (width - 1, height // 2)
    if not min(depths) or max(depths) > min(depths) + 2 or any(is_blank(*place) for place in middles):
        return 0
    radius = (max(depths) + 1) / (1 - math.sqrt(0.5))
    return radius if radius > _SMALLEST_RADIUS * min(image.size) else 0


def with_bleed(
    image: Image.Image, size: list[int], margin: int, focus: tuple[float, float], resampling: Image.Resampling
) -> Image.Image:
    """Cropped to the shape of a card, and with its outermost pixels drawn on into the margin."""
    image = _squared(image, radius) if (radius := corner_radius(image)) else image
    whole = ImageOps.expand(ImageOps.fit(image, (size[0], size[1]), resampling, centering=focus), margin)
    for _ in ("top and bottom", "left and right") if margin else ():
        for edge, start in ((margin, 0), (whole.height - margin - 1, whole.height - margin)):
            whole.paste(whole.crop((0, edge, whole.width, edge + 1)).resize((whole.width, margin)), (0, start))
        whole = whole.transpose(Image.Transpose.TRANSPOSE)
    return whole


def _squared(image: Image.Image, radius: float) -> Image.Image:
    """Each pixel outside a corner's arc takes the colour of the nearest inside it."""
    import numpy

    pixels, side = numpy.array(image), math.ceil(radius)
    down, across = radius - 0.5 - numpy.mgrid[:side, :side]
    # The arc's own pixels are blurred into what was behind it.
    shrink = numpy.minimum(1, max(1, radius - 2) / numpy.maximum(1, numpy.hypot(down, across)))
    rows, columns = ((radius - each * shrink).astype(int) for each in (down, across))
    for corner in (pixels, pixels[::-1], pixels[:, ::-1], pixels[::-1, ::-1]):
        corner[:side, :side] = corner[rows, columns]
    return Image.fromarray(pixels)
