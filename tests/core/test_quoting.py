import pytest

from lexdesk.core.answer import Answer, Evidence, Status
from lexdesk.core.document import Span, narrow
from lexdesk.core.fields import FIELDS_BY_ID
from lexdesk.core.quoting import Bearing, candidates, in_paragraphs, offsets_within, value_spelt
from tests.support.reviewing import supply_agreement


@pytest.mark.parametrize(
    ("status", "scores", "bearings"),
    [
        (Status.FOUND, [0.9, 0.7, 0.1, 0.001], [Bearing.EVIDENCE, Bearing.FURTHER, Bearing.NEAR_MISS]),
        (Status.POSSIBLE, [0.01, 0.001], [Bearing.EVIDENCE]),
        (Status.NOT_FOUND, [0.9, 0.001, 0.001, 0.001], [Bearing.NEAR_MISS] * 3),
    ],
)
def test_passages_are_offered_by_what_they_bear_out(status, scores, bearings):
    answer = Answer(status, evidence=tuple(Evidence((Span(0, 1),), score) for score in scores))
    assert [candidate.bearing for candidate in candidates(answer)] == bearings


def test_paragraphs_break_between_sections_but_not_at_a_page_break():
    analysis = supply_agreement()
    clauses = [section for section in analysis.outline.sections if section.number in ("3", "4")]
    spans = [span for section in clauses for span in section.spans]
    assert in_paragraphs(analysis, spans).split("\n") == [analysis.document.text_of(each.spans) for each in clauses]


def test_offsets_are_the_reverse_of_narrowing():
    whole = [Span(10, 20), Span(40, 50)]
    assert offsets_within(whole, narrow(whole, 5, 15)) == [Span(5, 10), Span(11, 15)]


@pytest.mark.parametrize(
    ("field_id", "words", "value"),
    [
        ("expiration_date", "shall end on June 30, 2029.", "2029-06-30"),
        ("expiration_date", "from 1 May 2020 to 1 May 2022", None),
        ("expiration_date", "on 03/04/2021", None),
        ("renewal_term", "for two (2) years,", "P2Y"),
        ("notice_period_to_terminate_renewal", "ten business days", None),
        ("document_name", "“Supply Agreement”", "Supply Agreement"),
        ("parties", "between Acme and Beta", None),
    ],
)
def test_selected_words_suggest_a_value_only_beyond_doubt(field_id, words, value):
    assert value_spelt(FIELDS_BY_ID[field_id], words) == value
