import pymupdf
import pytest

from tests.support.outlines import PROSE, Outlined, typeset

WORDS = ["ash", "birch", "cedar", "elm", "fir", "larch"]


def messages(footer, kept):
    pages = [[f"The {word} is sold by weight. {PROSE} That is all on {word}."] for word in WORDS]
    pdf = pymupdf.open(stream=typeset(*pages, footer=footer))
    pdf.select([page - 1 for page in kept])
    return [caution.message for caution in Outlined(pdf.tobytes()).outline.cautions]


@pytest.mark.parametrize("footer", ["{page}", "Page {page} of 6", "Supply Agreement | {page}"])
def test_a_missing_page_is_named(footer):
    assert messages(footer, [1, 2, 4, 5, 6]) == ["By the printed page numbers, page 3 is missing."]


def test_a_file_cut_short_is_named():
    assert messages("Page {page} of 6", [1, 2, 3, 4]) == ["By the printed page numbers, pages 5–6 are missing."]


@pytest.mark.parametrize("kept", [[1, 2, 3, 4, 5, 6], [1, 2, 4, 3, 5, 6], [1, 2, 3, 1, 2, 3]])
def test_whole_files_raise_no_caution(kept):
    assert messages("{page}", kept) == []
