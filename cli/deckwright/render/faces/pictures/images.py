"""A designer's image, made fit to embed: upright, in sRGB, no larger than needed, and nothing but pixels."""

import io
import math
import re
import threading
from contextlib import nullcontext, suppress

from PIL import ExifTags, Image, ImageCms, ImageOps

from deckwright.model import limits
from deckwright.render.drawing.bitmaps import bitmap_of
from deckwright.render.drawing.marks import Bitmap, Box
from deckwright.render.faces.pictures.edges import corner_radius, with_bleed
from deckwright.render.faces.pictures.figures import as_ink, figure_in
from deckwright.render.faces.pictures.picture import ImageError, Picture, Use, in_pixels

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


def prepared(data: bytes, use: Use, is_drawing: bool = False) -> Picture:
    """Raises ImageError. `is_drawing` says that it was an SVG."""
    size = in_pixels(*use.size)
    image, is_unchanged = _opened(data, size[0], in_pixels(use.window_height or use.size[1])[0])
    if use.window_height and image.width >= size[0] and figure_in(image):
        image, is_unchanged = _opened(data, *size)
    if is_drawing and image.mode == "RGBA" and not image.getbbox():
        raise ImageError("shows nothing", "Embed its images, and keep the drawing on its page.")
    if use.bleed is not None:
        is_pixel_art = max(image.size) <= _PIXEL_ART_SIDE
        if use.bleed or corner_radius(image):
            resampling = Image.Resampling.NEAREST if is_pixel_art else Image.Resampling.LANCZOS
            image, is_unchanged = (
                with_bleed(image, size, round(use.bleed / use.size[0] * size[0]), use.focus, resampling),
                False,
            )
    figure = figure_in(image)
    if is_drawing and use.is_subject and figure and (ink := as_ink(image, figure)):
        image, figure = ink, figure_in(ink)
    box = figure.box if use.is_subject and figure and not figure.ground else Box(0, 0, *image.size)
    jpeg = _bare_jpeg(data) if is_unchanged else None
    bitmap = (
        Bitmap(jpeg, "jpeg", *image.size) if jpeg else _encoded(image, box, max(size), data.startswith(b"\xff\xd8"))
    )
    return Picture(bitmap, image.size, box, figure, corner_radius(image) > 0)


def tile_of(data: bytes, part: str) -> bytes:
    """For `3of2x4`, the third of an image that is two tiles across and four down. Raises ImageError."""
    match = re.fullmatch(r"([0-9]{1,4})of([0-9]{1,3})x([0-9]{1,3})", part)
    number, across, down = map(int, match.groups()) if match else (0, 0, 0)
    if not 0 < number <= across * down:
        raise ImageError("names no tile", "After the # write, for the third of 2 across and 4 down, 3of2x4.")
    image, _ = _opened(data, _SHEET_SIDE, _SHEET_SIDE)
    (row, column), width, height = divmod(number - 1, across), image.width // across or 1, image.height // down or 1
    return bitmap_of(image.crop((column * width, row * height, (column + 1) * width, (row + 1) * height))).data


def tinted(picture: Picture, color: str) -> Picture:
    """The shape of a one-colour picture, in another colour."""
    shape = Image.open(io.BytesIO(picture.bitmap.data)).convert("RGBA").getchannel("A")
    image = Image.new("RGBA", shape.size, color)
    image.putalpha(shape)
    return picture._replace(bitmap=bitmap_of(image))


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
