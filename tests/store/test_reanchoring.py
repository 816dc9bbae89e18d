"""What people entered, when the models or the file change."""

from dataclasses import replace

import pytest

from lexdesk.core.answer import Status
from lexdesk.core.records import Verdict
from tests.support.libraries import analysis_of, fill, found, library_with, span_of

TERM, BAN = "It lasts for three years.", "No party may make an assignment."
TEXT = ["Dated 1 May 2020.", f"1. {TERM}", f"2. {BAN}"]
FIELDS = ("expiration_date", "anti_assignment", "insurance")


def version(paragraphs, ends="2023-05-01"):
    said = {"anti_assignment": found(BAN)} if BAN in " ".join(paragraphs) else {}
    return analysis_of(paragraphs, expiration_date=found(TERM, ends), **said)


FIRST = version(TEXT)


@pytest.fixture
def library(tmp_path):
    with library_with(tmp_path, {"a.pdf": FIRST}) as library:
        for field_id in FIELDS:
            library.confirm([1], field_id)
        library.set_note(1, "anti_assignment", "Ask for consent")
        yield library


def read_again(library, analysis):
    fill(library.path, {"a.pdf": analysis}, content=FIRST.document.text.encode(), version="next")


def standing(library):
    cells = library.cells(1)
    assert all(cells[field_id].lapsed != bool(cells[field_id].verdict) for field_id in FIELDS)
    return {field_id for field_id in FIELDS if cells[field_id].verdict}


def test_new_models_do_not_change_what_was_confirmed(library):
    read_again(library, analysis_of(TEXT, expiration_date=found(TERM, "2099-01-01"), insurance=found(BAN)))
    answers = library.analysis(1).answers
    assert answers["expiration_date"].values == ("2023-05-01",)
    assert [answers[field_id].status for field_id in FIELDS] == [Status.FOUND, Status.FOUND, Status.NOT_FOUND]
    assert library.undo()[0].description == "Note: Ask for consent"


def test_evidence_is_found_again_in_a_new_reading(library):
    again = analysis_of(["Letterhead", *TEXT[:2], "2. No party may make an assign-", "ment."])
    read_again(library, again)
    evidence = library.analysis(1).answers["anti_assignment"].evidence[0]
    assert evidence.spans == (span_of(again.document, "No party may make an assign- ment."),)
    assert standing(library) == set(FIELDS)
    assert library.undo() == []  # it would bring back places in the old text


def test_evidence_that_a_footer_interrupts_is_found_piece_by_piece(library):
    document = library.analysis(1).document
    library.correct(1, "exclusivity", spans=[span_of(document, "three years."), span_of(document, "No party")])
    again = analysis_of(["Letterhead", *TEXT])
    read_again(library, again)
    spans = library.analysis(1).answers["exclusivity"].evidence[0].spans
    assert again.document.text_of(spans) == "three years. No party"


def test_words_that_a_new_reading_lacks_keep_their_quotation_but_point_nowhere(library):
    read_again(library, analysis_of([*TEXT[:2], "2. No partv rnay make an assignment."]))
    assert library.analysis(1).answers["anti_assignment"].evidence == ()
    assert library.quotation(1, "anti_assignment") == BAN
    read_again(library, FIRST)
    assert library.analysis(1).answers["anti_assignment"].evidence[0].spans == (span_of(FIRST.document, BAN),)


def test_a_field_that_the_models_no_longer_answer_keeps_its_entry(library):
    read_again(library, replace(FIRST, answers={}))
    assert library.cells(1)["anti_assignment"].verdict is Verdict.CONFIRMED
    assert library.analysis(1).answers["anti_assignment"].status is Status.FOUND


def test_a_reading_of_fewer_pages_does_not_replace_a_fuller_one(library):
    read_again(library, analysis_of(TEXT[:1], unread_pages=1))
    assert library.analysis(1).document.text == FIRST.document.text


def test_a_file_saved_again_with_the_same_words_keeps_every_verdict(library):
    fill(library.path, {"a.pdf": FIRST}, content=b"signed")
    assert standing(library) == set(FIELDS)
    assert len(library.history(1)) == 4


@pytest.mark.parametrize(
    ("changed", "still"),
    [
        (version(["Preface", *TEXT]), {"expiration_date", "anti_assignment"}),
        (version(TEXT[:2]), {"expiration_date"}),
        (version([*TEXT[:2], f"2. {BAN} But either may assign to an affiliate."]), {"expiration_date"}),
        (version(["Dated 1 May 2021.", *TEXT[1:]], ends="2024-05-01"), {"anti_assignment"}),
    ],
    ids=["text added elsewhere", "clause deleted", "exception added", "derived value moved"],
)
def test_a_verdict_lapses_where_the_file_changed_under_it(library, changed, still):
    fill(library.path, {"a.pdf": changed})
    assert standing(library) == still
    assert library.needs_review([]) == {1}
    assert library.cells(1)["anti_assignment"].note == "Ask for consent"
    assert "file has changed" in library.history(1, "insurance")[0].description
    for field_id, answer in library.analysis(1).answers.items():
        model = changed.answers[field_id]
        assert (answer.status, answer.values) == (model.status, model.values)
        assert [found.spans for found in answer.evidence] == [found.spans for found in model.evidence]


def test_a_lapsed_verdict_can_be_given_again(library):
    fill(library.path, {"a.pdf": version(["Preface", *TEXT])})
    library.confirm([1], "insurance")
    assert library.needs_review() == set()


def test_verdicts_return_with_the_version_that_they_were_given_on(library):
    fill(library.path, {"a.pdf": version(TEXT[:2])})
    library.set_note(1, "anti_assignment", "Dropped?")
    fill(library.path, {"a.pdf": FIRST})
    assert standing(library) == set(FIELDS)
    assert library.cells(1)["anti_assignment"].note == "Dropped?"


def test_a_file_replaced_by_a_copy_of_another_keeps_its_notes(library):
    signed = version([*TEXT, "Signed"])
    fill(library.path, {"signed.pdf": signed, "a.pdf": signed})
    assert library.cells(1)["anti_assignment"].note == "Ask for consent"
