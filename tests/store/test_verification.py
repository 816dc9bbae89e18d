import pytest

from lexdesk.core.answer import Status
from lexdesk.core.document import Span
from lexdesk.core.durations import Duration
from lexdesk.core.errors import LexDeskError
from lexdesk.core.facts import RenewalKind, RenewalTerm
from lexdesk.core.records import Cell, Verdict
from tests.support.libraries import analysis_of, found, library_with, near_miss, possible, span_of

TEXT = ["1. It renews for one year at a time.", "2. No party may assign it.", "3. Each party keeps its own records."]
SURE, COPY, DOUBTFUL, CLOSE, UNREAD, BROKEN = range(1, 7)


@pytest.fixture
def library(tmp_path):
    renewal = found("It renews for one year at a time.", "P1Y", renewal="automatic")
    sure = analysis_of(TEXT, renewal_term=renewal, anti_assignment=found("No party may assign it.", score=0.95))
    analyses = {
        "sure.pdf": sure,
        "copy.pdf": sure,
        "doubtful.pdf": analysis_of([*TEXT, "Two"], anti_assignment=possible("No party may assign it.")),
        "close.pdf": analysis_of([*TEXT, "Three"], anti_assignment=near_miss("No party may assign it.", 0.2)),
        "unread.pdf": analysis_of([*TEXT, "Four"], unread_pages=1),
        "broken.pdf": "The file is empty.",
    }
    with library_with(tmp_path, analyses) as library:
        yield library


def test_the_queue_has_the_least_certain_first_and_duplicates_once(library):
    assert library.review_queue("anti_assignment") == [DOUBTFUL, UNREAD, CLOSE, SURE]
    library.confirm([DOUBTFUL], "anti_assignment")
    assert library.review_queue("anti_assignment", [COPY, DOUBTFUL, BROKEN]) == [COPY]


def test_doubts_need_review_until_they_are_verified(library):
    assert library.needs_review() == {DOUBTFUL, UNREAD}
    assert library.needs_review(["insurance"]) == {UNREAD}
    library.set_note(DOUBTFUL, "anti_assignment", "A note is no verdict")
    assert DOUBTFUL in library.needs_review()
    library.mark_absent([DOUBTFUL], "anti_assignment")
    assert library.needs_review() == {UNREAD}


def test_confirming_never_turns_an_unread_page_into_a_no(library):
    assert library.confirm(range(1, 7), "anti_assignment") == [SURE, COPY, DOUBTFUL, CLOSE]
    assert [(cell.status, cell.verdict) for cell in library.column("anti_assignment").values()] == [
        *[(Status.FOUND, Verdict.CONFIRMED)] * 3,
        (Status.NOT_FOUND, Verdict.CONFIRMED),
        (Status.UNKNOWN, None),
    ]


def test_a_correction_wins_everywhere(library, tmp_path):
    assert library.correct(COPY, "renewal_term", [" two  years "]) == [SURE, COPY]
    fact = RenewalTerm(RenewalKind.AUTOMATIC, (Duration(2, "Y"),))
    expected = Cell(Status.FOUND, ("P2Y",), 0.9, Verdict.CORRECTED, details={"renewal": "automatic"}, fact=fact)
    assert library.cells(SURE)["renewal_term"] == library.column("renewal_term", [SURE])[SURE] == expected
    answer = library.analysis(SURE).answers["renewal_term"]
    assert (answer.values, answer.details) == (("P2Y",), expected.details)
    assert library.quotation(SURE, "renewal_term") == "It renews for one year at a time."
    assert library.search("renewal:>18m").contract_ids == [SURE, COPY]
    library.export(tmp_path / "out.jsonl", ids=[SURE])
    assert "P2Y" in (tmp_path / "out.jsonl").read_text()
    assert library.confirm([SURE], "renewal_term") == []


def test_selected_words_become_the_only_evidence(library):
    span = span_of(library.analysis(SURE).document, "keeps its own records")
    library.correct(SURE, "anti_assignment", spans=[span])
    (evidence,) = library.analysis(SURE).answers["anti_assignment"].evidence
    assert (evidence.spans, evidence.section) == ((span,), 2)
    assert library.quotation(SURE, "anti_assignment") == "keeps its own records"


def test_a_near_miss_never_passes_for_evidence(library):
    assert library.quotation(CLOSE, "anti_assignment") == ""
    library.correct(CLOSE, "anti_assignment")
    answer = library.analysis(CLOSE).answers["anti_assignment"]
    assert (answer.status, answer.evidence) == (Status.FOUND, ())


def test_marking_absent_drops_values_and_keeps_the_note(library):
    library.set_note(SURE, "renewal_term", "=See the order form \ud83d")
    library.mark_absent([SURE], "renewal_term")
    assert library.cells(SURE)["renewal_term"] == Cell(
        Status.NOT_FOUND, (), 0.9, Verdict.ABSENT, "=See the order form ?"
    )
    assert library.quotation(SURE, "renewal_term") == ""


@pytest.mark.parametrize(
    ("field_id", "typed", "stored"),
    [
        ("expiration_date", ["1 March 2027"], ("2027-03-01",)),
        ("expiration_date", "Perpetual", ("perpetual",)),
        ("notice_period_to_terminate_renewal", ["ninety days"], ("P90D",)),
        ("parties", [" Acme\nInc. ", "", "Acme Inc.", "Birch LLC"], ("Acme Inc.", "Birch LLC")),
    ],
)
def test_typed_values_are_normalised(library, field_id, typed, stored):
    library.correct(SURE, field_id, typed)
    assert library.cells(SURE)[field_id].values == stored


@pytest.mark.parametrize(
    "arguments",
    [
        (SURE, "expiration_date", ["soon"]),
        (SURE, "expiration_date", ["03/04/2027"]),
        (SURE, "renewal_term", ["a while"]),
        (SURE, "insurance", ["yes"]),
        (SURE, "parties", ["x" * 501]),
        (SURE, "insurance", None, [Span(5, 9999)]),
        (SURE, "no_such_field", ["x"]),
        (BROKEN, "parties", ["Acme"]),
        (99, "parties", ["Acme"]),
    ],
)
def test_a_bad_correction_is_refused_and_changes_nothing(library, arguments):
    with pytest.raises(LexDeskError):
        library.correct(*arguments)
    assert library.history() == []


def test_undo_takes_back_one_step_at_a_time_and_the_history_keeps_all(library):
    untouched = library.column("anti_assignment")
    library.confirm([SURE, DOUBTFUL], "anti_assignment")
    confirmed = library.column("anti_assignment")
    library.mark_absent([SURE], "anti_assignment")
    library.mark_absent([SURE], "anti_assignment")  # changes nothing, so it is no step

    library.undo()
    assert library.column("anti_assignment") == confirmed
    assert [change.contract_id for change in library.undo()] == [SURE, COPY, DOUBTFUL]
    assert library.column("anti_assignment") == untouched
    assert library.undo() == []
    assert [change.description for change in library.history(COPY, "anti_assignment")] == [
        "Undone. Confirmed: Yes",
        "Undone. Marked absent",
        "Marked absent",
        "Confirmed: Yes",
    ]
    assert library.history(field_id="insurance") == []
