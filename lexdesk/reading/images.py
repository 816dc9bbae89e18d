"""TIFF, PNG and JPEG files as PDF pages of a sensible size, upright as the camera or scanner says."""

import warnings
from io import BytesIO

import pymupdf
from PIL import ExifTags, Image, ImageOps

from lexdesk.core.errors import UnreadableError
from lexdesk.reading import limits

_PAPER_LENGTHS = (5.0, 17.5)  # inches; a resolution that gives another length is a camera's or a screen's
_USUAL_LENGTH = 11.0
_SCREEN_DPI = 97
_THUMBNAIL = 0x1


def image_pages(content: bytes) -> pymupdf.Document:
    pdf = pymupdf.open()
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of odd metadata, and of sizes that our own limit refuses
            if content.startswith((b"II", b"MM")):  # in a TIFF, these warnings mean that pages are lost
                warnings.filterwarnings("error", "Corrupt EXIF data|Truncated File Read")
            image = Image.open(BytesIO(content), formats=("TIFF", "PNG", "JPEG"))
            for frame in _page_frames(image):
                image.seek(frame)
                pdf.insert_pdf(pymupdf.open(stream=_as_pdf(image), filetype="pdf"))
    except Image.DecompressionBombError as error:
        raise limits.PIXELS.refusal() from error
    except (OSError, ValueError, SyntaxError, TypeError, EOFError, UserWarning) as error:
        raise UnreadableError("The image is damaged or cut short. Copy or download it again.") from error
    return pdf


def _page_frames(image: Image.Image) -> list[int]:
    """Only a TIFF has pages: further frames of a JPEG or a PNG are previews or animation."""
    count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
    limits.PAGES.check(count)
    frames = []
    for frame in range(count):
        image.seek(frame)
        limits.PIXELS.check(image.width * image.height)
        if frame == 0 or not image.getexif().get(ExifTags.Base.NewSubfileType, 0) & _THUMBNAIL:
            frames.append(frame)
    return frames


def _as_pdf(image: Image.Image) -> bytes:
    across, down = (float(dots) if dots > 0 else 72.0 for dots in image.info.get("dpi", (0, 0)))
    if image.getexif().get(ExifTags.Base.Orientation, 1) in (5, 6, 7, 8):  # a quarter turn
        across, down = down, across
    upright = _on_white(ImageOps.exif_transpose(image))
    length = max(upright.width / across, upright.height / down)
    on_paper = max(across, down) > _SCREEN_DPI and _PAPER_LENGTHS[0] <= length <= _PAPER_LENGTHS[1]
    scale = 1 if on_paper else length / _USUAL_LENGTH
    page = BytesIO()
    quality = {} if upright.mode == "1" else {"quality": 95}  # black and white is kept exactly
    upright.save(page, "PDF", dpi=(across * scale, down * scale), **quality)
    return page.getvalue()


def _on_white(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        return image.convert("I").point(lambda value: value * (1 / 257)).convert("L")
    if image.has_transparency_data:
        return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA")).convert("RGB")
    return image if image.mode in ("1", "L", "RGB") else image.convert("RGB")
