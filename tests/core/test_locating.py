import pytest

from lexdesk.core.locating import Locator
from tests.support.libraries import analysis_of, span_of
from tests.support.reviewing import FOOTER, supply_agreement


@pytest.fixture(scope="module")
def locator():
    analysis = supply_agreement(unread_pages=1)
    return Locator(analysis.document, analysis.outline)


def word(locator, words):
    return locator.word_from(span_of(locator.document, words).start)


@pytest.mark.parametrize("typed", ['party\'s "non-compete"', "  PARTY’S   “Non", "(§ 8.2)", "[*] \\ +"])
def test_typed_text_is_found_as_typeset(typed):
    analysis = analysis_of(["Each party’s", "“non‑compete” (§ 8.2) [*] \\ +"])
    assert len(Locator(analysis.document, analysis.outline).find(typed)) == 1


def test_a_phrase_is_found_across_a_footer_and_so_is_the_footer(locator):
    (match,) = locator.find("this agreement without consent")
    assert locator.document.text_of(locator.running_text(match)) == "this Agreement without consent"
    assert locator.find(FOOTER) == [span_of(locator.document, FOOTER)]
    assert locator.find(" ") == []


def test_the_nearest_word_is_on_the_line_pointed_at(locator):
    box = locator.document.boxes_of([span_of(locator.document, "Ohio.")])[0]
    assert locator.word_at(box.page, box.x1 + 200, box.y0 + 1) == word(locator, "Ohio.")
    assert locator.word_at(box.page, box.x1 + 200, box.y0 + 1, reach=3) is None
    assert locator.word_at(4, 100, 100) is None


def test_a_selection_may_run_backwards_and_keeps_a_footer_that_it_ends_in(locator):
    spans = locator.between(word(locator, "Confidential"), word(locator, "assign this"))
    assert locator.document.text_of(spans) == "assign this Agreement Confidential"


def test_moving_by_lines_keeps_the_column_and_stops_at_the_ends(locator):
    assert locator.word_lines_away(word(locator, "1. Term"), 1) == word(locator, "2. Extension")
    assert locator.word_lines_away(0, -1) == 0
