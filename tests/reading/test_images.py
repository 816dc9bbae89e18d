from io import BytesIO

import numpy as np
import pymupdf
import pytest
from PIL import ExifTags, Image

from lexdesk.core.errors import UnreadableError
from lexdesk.reading.opening import open_pdf
from tests.support.pages import (
    TEXT,
    clean_page,
    read_bytes,
)


def picture(dpi=100):
    return clean_page().get_pixmap(dpi=dpi, colorspace=pymupdf.csGRAY).pil_image()


def saved(image, kind, **options):
    content = BytesIO()
    image.save(content, kind, **options)
    return content.getvalue()


def outline(page):
    return np.asarray(page.get_pixmap(colorspace=pymupdf.csGRAY).pil_image().resize((34, 44), Image.BOX), int)


def assert_like_the_clean_page(page):
    assert tuple(page.rect.br) == pytest.approx((612, 792), abs=1)
    assert np.abs(outline(page) - outline(clean_page())).max() < 25


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "TIFF"])
@pytest.mark.parametrize("options", [{"dpi": (100, 100)}, {}, {"dpi": (30, 30)}])
def test_an_image_becomes_a_page_of_paper_size(kind, options):
    assert_like_the_clean_page(open_pdf(saved(picture(), kind, **options), "a.img")[0])


@pytest.mark.parametrize("kind", ["JPEG", "TIFF"])
def test_a_photo_is_turned_as_its_camera_says(kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    assert_like_the_clean_page(open_pdf(saved(picture().rotate(90, expand=True), kind, exif=exif), "a.jpg")[0])


def test_transparent_sixteen_bit_and_palette_images():
    ink = Image.new("RGBA", picture().size)
    ink.putalpha(picture().point(lambda shade: 255 - shade))
    for image in (ink, Image.fromarray(np.asarray(picture(), np.uint16) * 257), picture().convert("P")):
        assert_like_the_clean_page(open_pdf(saved(image, "PNG"), "a.png")[0])


def fax(pages):
    sheet = picture(204).resize((1734, 1078), Image.BOX).point(lambda shade: 255 * (shade > 140)).convert("1")
    return saved(sheet, "TIFF", dpi=(204, 98), compression="group4", save_all=True, append_images=[sheet] * (pages - 1))


def test_a_fax_has_all_its_pages_and_is_not_squashed():
    pdf = open_pdf(fax(3), "a.TIF")
    assert len(pdf) == 3
    assert_like_the_clean_page(pdf[2])


@pytest.mark.parametrize("share", [0.2, 0.4, 0.7, 0.9])
def test_a_fax_that_is_cut_short_never_looks_whole(share):
    content = fax(3)
    with pytest.raises(UnreadableError, match="cut short"):
        open_pdf(content[: int(len(content) * share)], "a.tif")


@pytest.mark.parametrize("side", [9_000, 14_000])
def test_too_many_pixels_are_refused(side):
    with pytest.raises(UnreadableError, match="80 megapixels"):
        open_pdf(saved(Image.new("1", (side, side)), "PNG"), "a.png")


def test_an_image_reads_like_the_clean_page():
    assert read_bytes(saved(picture(200), "PNG"), "a.png").text == TEXT
