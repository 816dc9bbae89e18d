"""Each kind of scan reads like the clean page, or says that it can't."""

from dataclasses import replace
from io import BytesIO

import numpy as np
import pymupdf
import pytest
from PIL import Image, ImageFilter, ImageOps

from lexdesk.core.document import CautionKind, PageSource, Style
from lexdesk.core.options import ReadOptions
from lexdesk.reading import ScansPendingError, read, read_page
from tests.support.pages import (
    LEADING,
    LEFT,
    LINES,
    TEXT,
    TOP,
    caution_kinds,
    clean_pdf,
    new_page,
    place_of,
    read_bytes,
    read_drawn,
    words_styled,
    write,
    write_pieces,
)
from tests.support.scans import CLEAN, scan_of, slip
from training.simulate_scans import SCANNERS

STAMP = "Envelope ID: 4C1D-77B0"


def picture_of(page):
    return page.get_pixmap(dpi=200, colorspace=pymupdf.csGRAY).pil_image()


def page_showing(picture, page=None):
    page, file = page or slip([]), BytesIO()
    picture.save(file, "PNG", compress_level=1)
    page.insert_image(page.rect, stream=file.getvalue())
    return page


@pytest.mark.parametrize("kind", SCANNERS)
def test_every_scanner_gives_the_clean_text_upright(kind):
    scanner = replace(SCANNERS[kind], specks=0)
    document = read_drawn(scan_of(slip(), scanner))
    [page] = document.pages
    assert (document.text, document.cautions) == (TEXT, ())
    assert (page.source, page.width, page.height) == (PageSource.OCR, 440, 330)
    assert round((page.rotation + scanner.turn) / 90) % 4 == 0
    clean = read_drawn(slip()).words
    assert all(np.abs(document.words[edge] - clean[edge]).max() < 4 for edge in ("x0", "x1", "y0", "y1"))


def test_a_scan_that_is_turned_by_the_pages_own_setting():
    page = scan_of(slip(), replace(CLEAN, turn=90))
    page.set_rotation(270)
    document = read_drawn(page)
    assert (document.text, round(document.pages[0].rotation / 90)) == (TEXT, 0)


def test_a_page_that_slipped_in_the_feeder_loses_no_line():
    page = slip(LINES[:4])
    for index, line in enumerate(LINES[4:], 4):
        start = pymupdf.Point(LEFT, TOP + index * LEADING)
        page.insert_text(start, line, fontsize=11, morph=(start, pymupdf.Matrix(-0.6 * (index - 3))))
    assert read_drawn(scan_of(page)).text == TEXT


def test_scanned_and_digital_pages_are_decided_one_by_one():
    pdf = clean_pdf()
    pdf.insert_pdf(scan_of(slip()).parent)
    new_page(pdf)
    content, options = pdf.tobytes(), ReadOptions()
    with pytest.raises(ScansPendingError) as pending:
        read(content, "a.pdf", options, scans={})
    assert pending.value.indexes == [1]
    document = read(content, "a.pdf", options, scans={1: read_page(pdf, 1, options)})
    assert document.text == f"{TEXT}\n{TEXT}"
    assert [page.source for page in document.pages] == [PageSource.TEXT, PageSource.OCR, PageSource.TEXT]


def test_a_stamp_and_a_typed_date_do_not_hide_the_scan_and_are_kept():
    form = slip([*LINES, "Signed on ________________ by both parties."])
    page = write(scan_of(form), [STAMP], x=10, y=14, fontsize=8)
    blank = place_of(form, "________________")
    page.insert_text((blank.x0 + 3, blank.y1 - 5), "March 3, 2025", fontsize=10)
    assert read_drawn(page).text == f"{STAMP}\n{TEXT}\nSigned on March 3, 2025 by both parties."


@pytest.mark.parametrize("layer", ["invisible", "under the picture"])
def test_a_copiers_layer_is_not_believed(layer):
    misread = [line.replace("30", "80").replace("m", "rn") for line in LINES]
    page = write(slip([]), misread, render_mode=3 if layer == "invisible" else 0)
    assert read_drawn(page_showing(picture_of(slip()), page)).text == TEXT


def test_a_scan_pasted_into_a_digital_page_is_read_with_it():
    page = write(write(new_page(), LINES), LINES, y=TOP + 10 * LEADING)
    page.insert_image(pymupdf.Rect(0, 400, 440, 730), pixmap=slip(LINES[:4]).get_pixmap(dpi=200))
    assert read_drawn(page).text == "\n".join(LINES + LINES + LINES[:4])


def test_letters_drawn_as_outlines_are_read():
    drawing = pymupdf.open(stream=slip().get_svg_image().encode(), filetype="svg")
    assert read_bytes(drawing.convert_to_pdf()).text == TEXT


def test_two_columns_with_a_narrow_gutter():
    page = write(write(new_page(), LINES, x=40), LINES, x=312)
    assert read_drawn(scan_of(page)).text == f"{TEXT}\n{TEXT}"


def test_line_numbers_and_a_watermark_are_left_out():
    page = write(slip(), [f"{number:2}" for number in range(1, 11)], x=40)
    start = pymupdf.Point(110, 240)
    page.insert_text(start, "DRAFT", fontsize=70, color=(0.82,) * 3, morph=(start, pymupdf.Matrix(30)), overlay=False)
    assert read_drawn(scan_of(page)).text == TEXT


def test_margin_numbers_table_cells_a_large_title_and_the_page_number_are_kept():
    page = write(slip(LINES[:3]), ["2.1", "(b)"], x=25)
    write(page, ["LEASE"], y=60, fontsize=48)
    for x, cells in ((72, ["Item", "Rent"]), (180, ["Months", "12"]), (290, ["Price", "$950.00"])):
        write(page, cells, x=x, y=190)
        page.draw_rect((x - 5, 175, x + 103, 212))
    write(page, ["7"], x=215, y=310)
    body = f"2.1 {LINES[0]}\n(b) {LINES[1]}\n{LINES[2]}"
    assert read_drawn(scan_of(page)).text == f"LEASE\n{body}\nItem\nRent\nMonths\n12\nPrice\n$950.00\n7"


def test_styles_are_measured_from_the_ink():
    pieces = [("Payment", {"fontname": "hebo"}), (" is due ", {}), ("promptly", {"fontname": "heit"})]
    page = write_pieces(slip(), [*pieces, (" on every invoice", {})], y=70)
    under = place_of(page, "every invoice")
    page.draw_line((under.x0, 71.8), (under.x1, 71.8), width=0.6)
    document = read_drawn(scan_of(page))
    assert document.text == f"Payment is due promptly on every invoice\n{TEXT}"
    styled = [words_styled(document, style) for style in (Style.BOLD, Style.ITALIC, Style.UNDERLINE)]
    assert styled == [["Payment"], ["promptly"], ["every", "invoice"]]
    assert abs(np.median(document.words["size"]) - 11) <= 1


def test_struck_words_and_black_boxes_stay_out_even_if_a_copier_read_them():
    page = slip()
    struck = place_of(page, "within its")
    page.draw_line((struck.x0, struck.y1 - 6.3), (struck.x1, struck.y1 - 6.3), width=0.6)
    page.draw_rect(place_of(page, "three years,"), fill=0)
    document = read_drawn(write(scan_of(page), LINES, render_mode=3))
    assert document.text == TEXT.replace(" within its", "").replace("three years,", "[redacted]")
    assert caution_kinds(document) == [CautionKind.REDLINE, CautionKind.REDACTED]


def test_a_handwritten_date_is_doubtful_and_a_signature_is_no_redline():
    form = slip([*LINES, "", "Dated this ____________ day of March, 2025."])
    blank = place_of(form, "____________")
    for index, digit in enumerate("17"):
        start = pymupdf.Point(blank.x0 + 20 + 11 * index, blank.y1 - 5 - index)
        form.insert_text(start, digit, fontsize=18, fontname="heit", morph=(start, pymupdf.Matrix(6 - 10 * index)))
    form.draw_squiggle((90, 300), (220, 298), breadth=5)
    form.draw_line((80, 300), (240, 299))
    document = read_drawn(scan_of(form))
    assert caution_kinds(document) == [CautionKind.HANDWRITING]
    [doubtful] = words_styled(document, Style.DOUBTFUL)
    assert f"Dated this {doubtful} day of March, 2025." in document.text


def test_a_negative_is_read():
    assert read_drawn(page_showing(ImageOps.invert(picture_of(slip())))).text == TEXT


def test_a_poor_scan_is_marked():
    document = read_drawn(scan_of(write(new_page(), LINES * 2, fontname="tiro"), replace(CLEAN, dpi=(60, 60))))
    assert caution_kinds(document) == [CautionKind.POOR_OCR]
    assert words_styled(document, Style.DOUBTFUL)


def scribbles():
    page, random = new_page(), np.random.default_rng(1)
    for y in range(100, 500, 28):
        for x in range(70, 500, 62):
            xs, ys = x + np.arange(0, 48, 2) + random.uniform(-3, 3, 24), y + random.normal(0, 3.5, 24)
            page.draw_polyline(np.column_stack([xs, ys]).tolist(), width=0.8)
    return picture_of(page)


UNREADABLE = {
    "blurred": lambda: picture_of(write(new_page(), LINES * 3)).filter(ImageFilter.GaussianBlur(6)),
    "mirrored": lambda: ImageOps.mirror(picture_of(write(new_page(), LINES))),
    "handwritten": scribbles,
}


@pytest.mark.parametrize("kind", UNREADABLE)
def test_a_page_that_cannot_be_read_is_unread_and_not_blank(kind):
    pdf = clean_pdf()
    page_showing(UNREADABLE[kind](), new_page(pdf))
    document = read_bytes(pdf.tobytes())
    assert (document.text, document.unread_pages) == (TEXT, (2,))


def test_a_blank_sheet_and_a_photograph_are_not_unread():
    pdf, random = clean_pdf(), np.random.default_rng(2)
    pdf.insert_pdf(scan_of(slip([]), SCANNERS["grey"]).parent)
    clouds = Image.fromarray(random.integers(0, 256, (30, 24), np.uint8)).resize((850, 1100), Image.Resampling.BICUBIC)
    page_showing(clouds, new_page(pdf))
    document = read_bytes(pdf.tobytes())
    assert (document.text, document.unread_pages) == (TEXT, ())
