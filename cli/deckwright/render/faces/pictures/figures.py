"""Tells a figure on an empty ground, of which all has to show, from a photograph that can be cropped."""

from typing import cast

from PIL import Image, ImageChops, ImageOps, ImageStat

from deckwright.render.drawing.marks import Box
from deckwright.render.faces.pictures.picture import Figure

# In levels of 255: what passes for the same colour, and for nothing at all.
_SAME, _FAINT = 14, 24
_SAMPLE = 96
# Rounded corners do not make a photograph a figure.
_LEAST_CLEAR_SHARE = 0.08
_LEAST_PLAIN_EDGE = 0.9


def figure_in(image: Image.Image) -> Figure | None:
    return _on_nothing(image) if image.mode == "RGBA" else _on_a_plain_ground(image)


def _above(band: Image.Image, level: int) -> Image.Image:
    return band.point([0] * (level + 1) + [255] * (255 - level))


def _box_of(mask: Image.Image) -> Box | None:
    corners = mask.getbbox()
    return corners and Box(corners[0], corners[1], corners[2] - corners[0], corners[3] - corners[1])


def _on_nothing(image: Image.Image) -> Figure | None:
    alpha = image.getchannel("A")
    box = _box_of(_above(alpha, _FAINT))
    if box is None or sum(alpha.histogram()[:128]) < _LEAST_CLEAR_SHARE * image.width * image.height:
        return None
    solid = _above(alpha, cast(int, alpha.getextrema()[1]) // 2)
    colors = ImageStat.Stat(image.convert("RGB"), solid)
    is_ink = max(colors.stddev) < _SAME and max(colors.mean) - min(colors.mean) < 2 * _SAME
    # What has to stand out from the ground is the figure's outline, so a dark share of it calls for a light one.
    shades = image.convert("L").histogram(solid)
    return Figure(box, None, sum(shades[:110]) < 0.12 * sum(shades) and sum(shades[170:]) > 0.5 * sum(shades), is_ink)


def _on_a_plain_ground(image: Image.Image) -> Figure | None:
    small = image.resize((_SAMPLE, _SAMPLE), Image.Resampling.NEAREST)
    edge = Image.new("L", small.size, 255)
    edge.paste(0, (1, 1, _SAMPLE - 1, _SAMPLE - 1))
    red, green, blue = map(int, ImageStat.Stat(small, edge).median)

    def unlike_the_ground(pixels: Image.Image) -> Image.Image:
        bands = ImageChops.difference(pixels, Image.new("RGB", pixels.size, (red, green, blue))).split()
        return _above(ImageChops.lighter(ImageChops.lighter(bands[0], bands[1]), bands[2]), _SAME)

    if ImageStat.Stat(unlike_the_ground(small), edge).mean[0] > 255 * (1 - _LEAST_PLAIN_EDGE):
        return None
    box = _box_of(unlike_the_ground(image))
    return box and Figure(box, f"#{red:02x}{green:02x}{blue:02x}")


def as_ink(image: Image.Image, figure: Figure) -> Image.Image | None:
    """Black on a white square or the reverse, as sets of icons often come, without the square."""
    if figure.ground not in ("#ffffff", "#000000"):
        return None
    grey = image.convert("L")
    if max(ImageStat.Stat(ImageChops.difference(image, grey.convert("RGB"))).mean) > 1:
        return None
    is_on_white = figure.ground == "#ffffff"
    ink = Image.new("RGBA", image.size, "black" if is_on_white else "white")
    ink.putalpha(ImageOps.invert(grey) if is_on_white else grey)
    return ink
