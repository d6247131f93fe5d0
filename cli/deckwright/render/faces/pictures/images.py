"""A designer's image, made fit to embed: upright, in sRGB, no larger than needed, and nothing but pixels."""

import io
import math
import re
import threading
from contextlib import nullcontext, suppress
from typing import cast

from PIL import ExifTags, Image, ImageChops, ImageCms, ImageOps, ImageStat

from deckwright.model import limits
from deckwright.render.drawing.marks import Bitmap, Box, bitmap_of
from deckwright.render.faces.pictures.picture import Figure, ImageError, Picture, Use, in_pixels

FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "AVIF")
# Pixel art is small and has few colours. Enlarged to about this size, its edges stay sharp in print.
_PIXEL_ART_SIDE, _SHARP_SIDE = 320, 640
# A sheet of tiles is read at its own size.
_SHEET_SIDE = 100_000
# Images are read side by side, but memory has room for only one large one.
_LARGE_PIXELS, _ONE_LARGE_IMAGE = 4_000_000, threading.Lock()
# To scale an image by less than this would cost more of its sharpness than it saves of its size.
_WORTH_SCALING = 0.85
# JPEG's segments: the kinds of frame that PDF can read; the tables, with how the colours are stored; the pixels.
_FRAMES, _TABLES, _SCAN = b"\xc0\xc1\xc2", b"\xc4\xdb\xdd\xee", 0xDA
# In levels of 255: what passes for the same colour, and for nothing at all.
_SAME, _FAINT = 14, 24
_SAMPLE = 96
# Rounded corners do not make a photograph a figure.
_LEAST_CLEAR_SHARE = 0.08
_LEAST_PLAIN_EDGE = 0.9
# Of a rounded corner, as a share of the shorter side.
_SMALLEST_RADIUS, _LARGEST_RADIUS = 0.015, 0.14


def prepared(data: bytes, use: Use, is_drawing: bool = False) -> Picture:
    """Raises ImageError. `is_drawing` says that it was an SVG."""
    size = in_pixels(*use.size)
    image, is_unchanged = _opened(data, size[0], in_pixels(use.window_height or use.size[1])[0])
    if use.window_height and image.width >= size[0] and _figure_in(image):
        image, is_unchanged = _opened(data, *size)
    if is_drawing and image.mode == "RGBA" and not image.getbbox():
        raise ImageError("shows nothing", "Embed its images, and keep the drawing on its page.")
    if use.bleed is not None:
        is_pixel_art = max(image.size) <= _PIXEL_ART_SIDE
        if use.bleed or _corner_radius(image):
            resampling = Image.Resampling.NEAREST if is_pixel_art else Image.Resampling.LANCZOS
            image = _with_bleed(image, size, round(use.bleed / use.size[0] * size[0]), use.focus, resampling)
            is_unchanged = False
    figure = _figure_in(image)
    if is_drawing and use.is_subject and figure and (ink := _as_ink(image, figure)):
        image, figure = ink, _figure_in(ink)
    box = figure.box if use.is_subject and figure and not figure.ground else Box(0, 0, *image.size)
    if is_unchanged and (jpeg := _bare_jpeg(data)):
        bitmap = Bitmap(jpeg, "jpeg", *image.size, is_grey=Image.open(io.BytesIO(jpeg)).mode == "L")
    else:
        bitmap = _encoded(image, box, max(size), was_jpeg=data.startswith(b"\xff\xd8"))
    return Picture(bitmap, image.size, box, figure, _corner_radius(image) > 0)


def tile_of(data: bytes, part: str) -> bytes:
    """For `3of2x4`, the third of an image that is two tiles across and four down. Raises ImageError."""
    match = re.fullmatch(r"([0-9]{1,4})of([0-9]{1,3})x([0-9]{1,3})", part)
    number, across, down = map(int, match.groups()) if match else (0, 0, 0)
    if not 0 < number <= across * down:
        raise ImageError("names no tile", "After the # write, for the third of 2 across and 4 down, 3of2x4.")
    image, _ = _opened(data, _SHEET_SIDE, _SHEET_SIDE)
    (row, column), width, height = divmod(number - 1, across), image.width // across or 1, image.height // down or 1
    return bitmap_of(image.crop((column * width, row * height, (column + 1) * width, (row + 1) * height))).data


def _opened(data: bytes, width: int, height: int) -> tuple[Image.Image, bool]:
    """Scaled down, if need be, until it just covers the given size. Also whether those are the file's own pixels."""
    try:
        opened = Image.open(io.BytesIO(data), formats=FORMATS)
        own_size, turn = opened.size, opened.getexif().get(ExifTags.Base.Orientation, 1)
        opened.draft(None, (height, width) if turn in (5, 6, 7, 8) else (width, height))
        if (pixels := opened.width * opened.height) > limits.IMAGE_PIXELS:
            raise Image.DecompressionBombError
        with _ONE_LARGE_IMAGE if pixels > _LARGE_PIXELS else nullcontext():
            ImageOps.exif_transpose(opened, in_place=True)
            profile = _profile_of(opened)
            image = _in_srgb(_scaled(opened, width, height), profile)
    except Image.DecompressionBombError:
        problem = f"has more than the limit of {limits.IMAGE_PIXELS // 1_000_000} million pixels"
        raise ImageError(problem, "Save a smaller copy; 1,000 pixels across is plenty.") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise ImageError("cannot be read as an image", "Save it again as PNG, JPEG or SVG.") from None
    return image, image.size == own_size and turn == 1 and not profile and opened.mode in ("RGB", "L")


def _profile_of(image: Image.Image) -> ImageCms.ImageCmsProfile | None:
    """None for sRGB, and for a profile that is damaged."""
    with suppress(OSError, ImageCms.PyCMSError):
        profile = ImageCms.ImageCmsProfile(io.BytesIO(image.info.get("icc_profile") or b""))
        return None if "sRGB" in (profile.profile.profile_description or "") else profile
    return None


def _scaled(image: Image.Image, width: int, height: int) -> Image.Image:
    if image.mode.startswith("I"):
        image = image.convert("I").point(lambda level: level / 256).convert("L")
    # Converting makes a copy even when there is nothing to change, and a large image is 250 MB.
    mode = "RGBA" if image.has_transparency_data else image.mode if image.mode in ("CMYK", "L") else "RGB"
    image = image if image.mode == mode else image.convert(mode)
    factor = max(width / image.width, height / image.height)
    if factor < _WORTH_SCALING:
        size = (max(1, round(image.width * factor)), max(1, round(image.height * factor)))
        image = image.resize(size, Image.Resampling.LANCZOS, reducing_gap=2)
    image.load()
    return image.convert("RGB") if mode == "RGBA" and image.getchannel("A").getextrema()[0] == 255 else image


def _in_srgb(image: Image.Image, profile: ImageCms.ImageCmsProfile | None) -> Image.Image:
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    # A profile may be for another kind of image than it is in.
    with suppress(ImageCms.PyCMSError):
        if profile:
            return ImageCms.profileToProfile(image, profile, ImageCms.createProfile("sRGB"), outputMode=mode) or image
    return image if image.mode == mode else image.convert(mode)


def _encoded(image: Image.Image, box: Box, printed_side: int, was_jpeg: bool) -> Bitmap:
    part = image.crop((box.x, box.y, box.x + box.width, box.y + box.height))
    # Flat artwork has few colours and sharp edges, which JPEG would smudge. A grey photograph has few too.
    is_flat = part.getcolors(256) is not None and not (was_jpeg and max(image.size) > _PIXEL_ART_SIDE)
    if is_flat and max(image.size) <= _PIXEL_ART_SIDE:
        factor = math.ceil(min(_SHARP_SIDE, 1.5 * printed_side) / max(part.size))
        part = part.resize((part.width * factor, part.height * factor), Image.Resampling.NEAREST)
    return bitmap_of(part, "png" if is_flat or part.mode == "RGBA" else "jpeg")


def _bare_jpeg(data: bytes) -> bytes | None:
    """The same picture, without what a camera adds, such as where it was taken. None for any other kind of file."""
    place, kept, has_frame = 2, [data[:2]], False
    while data.startswith(b"\xff\xd8") and data.startswith(b"\xff", place) and place + 4 < len(data):
        kind, end = data[place + 1], place + 2 + int.from_bytes(data[place + 2 : place + 4])
        if kind == _SCAN:
            end = data.find(b"\xff\xd9", end)
            return b"".join([*kept, data[place : end + 2]]) if has_frame and end > 0 else None
        has_frame |= kind in _FRAMES
        kept += [data[place:end]] * (kind in _FRAMES + _TABLES)
        place = end
    return None


def _figure_in(image: Image.Image) -> Figure | None:
    """None for a photograph, which can be cropped."""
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


def _as_ink(image: Image.Image, figure: Figure) -> Image.Image | None:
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


def _corner_radius(image: Image.Image) -> float:
    """In pixels. 0 unless all four corners are cut off alike, with white or nothing behind them."""
    width, height = image.size
    longest = round(min(image.size) * _LARGEST_RADIUS * (1 - math.sqrt(0.5)))

    def is_blank(x: int, y: int) -> bool:
        *color, alpha = (*cast(tuple[int, ...], image.getpixel((x, y))), 255)[:4]
        return alpha < 128 or min(color) > 255 - _FAINT

    def depth(left: bool, top: bool) -> int:
        places = ((step if left else width - 1 - step, step if top else height - 1 - step) for step in range(longest))
        return next((step for step, place in enumerate(places) if not is_blank(*place)), 0)

    depths = [depth(left, top) for left in (True, False) for top in (True, False)]
    middles = (width // 2, 0), (width // 2, height - 1), (0, height // 2), (width - 1, height // 2)
    if not min(depths) or max(depths) > min(depths) + 2 or any(is_blank(*place) for place in middles):
        return 0
    radius = (max(depths) + 1) / (1 - math.sqrt(0.5))
    return radius if radius > _SMALLEST_RADIUS * min(image.size) else 0


def _with_bleed(
    image: Image.Image, size: list[int], margin: int, focus: tuple[float, float], resampling: Image.Resampling
) -> Image.Image:
    """Cropped to the shape of a card, and with its outermost pixels drawn on into the margin."""
    image = _squared(image, radius) if (radius := _corner_radius(image)) else image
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
