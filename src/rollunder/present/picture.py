"""A map's picture, made fit for a page."""

import io
import math
import warnings
from collections.abc import Iterable, Sequence

from PIL import Image, ImageDraw

from rollunder.model.errors import InputError
from rollunder.model.maps import Box, Point

MOST_PIXELS = 170_000_000
"""50 by 50 squares, at the finest that Dungeondraft exports."""
_FORMATS = ("PNG", "JPEG", "WEBP")


def opened(content: bytes, side: int) -> Image.Image:
    """Decode a picture, shrunk to at most so many pixels a side. Raises `InputError`."""
    too_large = f"The map's picture is left out: it has over {MOST_PIXELS // 10**6} million pixels."
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image: Image.Image = Image.open(io.BytesIO(content), formats=_FORMATS)
            if image.width * image.height > MOST_PIXELS:
                raise InputError(too_large)
            if image.mode not in ("RGB", "RGBA"):
                image = image.convert("RGBA")
            image.thumbnail((side, side))
            image.load()
    except Image.DecompressionBombError:
        raise InputError(too_large) from None
    except InputError:
        raise
    except (OSError, SyntaxError, ValueError):
        raise InputError("The map's picture is left out: it is damaged. Export it again.") from None
    image.info.clear()
    return image


def as_webp(image: Image.Image) -> bytes:
    content = io.BytesIO()
    image.save(content, "WEBP", quality=85, method=0, lossless=False)
    return content.getvalue()


def cut_out(
    image: Image.Image, box: Box, window: Box, shapes: Iterable[Sequence[Point]]
) -> Image.Image:
    """Return a window on a picture that fills a box. Nothing is left of it outside some shapes."""
    across, down = image.width / (box[2] - box[0]), image.height / (box[3] - box[1])
    left, top = round((window[0] - box[0]) * across), round((window[1] - box[1]) * down)
    wide, high = (window[2] - window[0]) * across, (window[3] - window[1]) * down
    size = max(1, math.ceil(wide)), max(1, math.ceil(high))
    mask = Image.new("1", size)
    pen = ImageDraw.Draw(mask)
    for shape in shapes:
        pen.polygon(
            [((x - box[0]) * across - left, (y - box[1]) * down - top) for x, y in shape], 1
        )
    part = Image.new("RGBA", size)
    part.paste(image.crop((left, top, left + size[0], top + size[1])), mask=mask)
    return part
