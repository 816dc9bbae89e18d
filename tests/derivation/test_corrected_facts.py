"""What a person corrects reaches everything that follows from it, through the library as programs use it."""

import csv
import json
import sqlite3
from contextlib import closing
from datetime import date

import pytest
from msgspec.structs import replace
from sqlite_utils import Database

from lexdesk.core.answer import Status
from lexdesk.core.durations import Duration
from lexdesk.core.errors import LexDeskError
from lexdesk.core.facts import Anchor, Notice, RenewalKind, RenewalTerm, Start, Term
from lexdesk.core.fields import AGREEMENT_DATE, EFFECTIVE_DATE, EXPIRATION_DATE, RENEWAL_NOTICE, RENEWAL_TERM
from lexdesk.core.records import Verdict
from lexdesk.derivation.standing import Certainty
from lexdesk.library import Library
from lexdesk.store import contents
from lexdesk.store.schema import migrations
from tests.support.libraries import analysis_of, fill, found, library_with, possible

TODAY, THREE_YEARS = date(2026, 1, 2), (Duration(3, "Y"),)
MARCH_1 = Start(Anchor.STATED_DAY, (date(2024, 3, 1),))
GO_LIVE = Start(Anchor.EVENT, event="the Go-Live Date")
DATED = (AGREEMENT_DATE, EFFECTIVE_DATE, EXPIRATION_DATE, RENEWAL_TERM, RENEWAL_NOTICE)


def contract(effective=MARCH_1, term_start=Start(), **more):  # noqa: B008
    said = {
        AGREEMENT_DATE: found("dated", fact=MARCH_1),
        EFFECTIVE_DATE: found("starts", fact=effective),
        EXPIRATION_DATE: found("lasts", fact=Term(term_start, THREE_YEARS)),
        RENEWAL_TERM: found("renews", fact=RenewalTerm(RenewalKind.AUTOMATIC, (Duration(1, "Y"),))),
        RENEWAL_NOTICE: found("notice", fact=Notice((Duration(90, "D"),))),
    }
    return analysis_of(["It is dated.", "1. It starts, lasts and renews unless notice is given."], **said | more)


@pytest.fixture
def opened(tmp_path):
    libraries = []

    def open_with(**stated):
        libraries.append(library_with(tmp_path, {"a.pdf": contract(**stated)}))
        return libraries[-1]

    yield open_with
    libraries[-1].close()


def end(library):
    return library.cells(1)[EXPIRATION_DATE]


def test_a_corrected_start_moves_the_end_everywhere(opened, tmp_path):
    library = opened()
    library.correct(1, EFFECTIVE_DATE, ["1 September 2023"])
    assert end(library).values == library.analysis(1).answers[EXPIRATION_DATE].values == ("2026-08-31",)
    assert library.renewals.of(1, TODAY).term_end == date(2026, 8, 31)
    assert [library.search(f"expires:{year}").contract_ids for year in (2026, 2027)] == [[1], []]
    library.export(tmp_path / "out.csv")
    library.export(tmp_path / "out.jsonl")
    (row,) = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    line = json.loads((tmp_path / "out.jsonl").read_text("utf-8"))["fields"][EXPIRATION_DATE]
    assert (row["Expiration date"], line["details"]["term_start"]) == ("2026-08-31", "2023-09-01")
    library.undo()
    assert end(library).values == ("2027-02-28",)


def test_it_reopens_an_end_that_was_confirmed_and_undo_restores_both(opened):
    library = opened()
    for field_id in DATED:
        library.confirm([1], field_id)
    assert library.renewals.of(1, TODAY).certainty is Certainty.VERIFIED
    library.correct(1, EFFECTIVE_DATE, ["1 September 2023"])
    assert (end(library).values, end(library).verdict, end(library).lapsed) == (("2026-08-31",), None, True)
    assert (library.renewals.of(1, TODAY).certainty, library.needs_review()) == (Certainty.DOUBTFUL, {1})
    assert "follows from the effective date" in library.history(1, EXPIRATION_DATE)[0].description
    library.undo()
    assert (end(library).values, end(library).verdict) == (("2027-02-28",), Verdict.CONFIRMED)


@pytest.mark.parametrize("anchor", [Anchor.AGREEMENT_DATE, Anchor.LAST_SIGNATURE])
def test_a_corrected_agreement_date_reaches_the_end_through_the_start(opened, anchor):
    library = opened(effective=Start(anchor))
    library.confirm([1], EFFECTIVE_DATE)
    library.correct(1, AGREEMENT_DATE, ["2024-06-01"])
    assert (library.cells(1)[EFFECTIVE_DATE].lapsed, end(library).values) == (True, ("2027-05-31",))


def test_an_end_that_a_person_typed_stands(opened):
    library = opened()
    library.correct(1, EXPIRATION_DATE, ["31 December 2030"])
    library.correct(1, EFFECTIVE_DATE, ["1 September 2023"])
    assert (end(library).values, end(library).verdict) == (("2030-12-31",), Verdict.CORRECTED)


def test_a_term_from_an_undated_event_has_no_deadline_until_that_is_dated(opened):
    library = opened(term_start=GO_LIVE)
    for field_id in DATED:
        library.confirm([1], field_id)
    renewal = library.renewals.of(1, TODAY)
    assert (renewal.next_notice_deadline, renewal.certainty) == (None, Certainty.DOUBTFUL)
    library.correct(
        1, EXPIRATION_DATE, fact=replace(end(library).fact, start=replace(GO_LIVE, days=(date(2024, 7, 1),)))
    )
    assert library.renewals.of(1, TODAY).next_notice_deadline == date(2027, 4, 1)


def test_a_corrected_length_follows_the_start_and_gives_a_like_renewal_its_length(opened):
    like = RenewalTerm(RenewalKind.AUTOMATIC, is_as_long_as_term=True)
    library = opened(renewal_term=found("renews", fact=like))
    library.correct(1, EXPIRATION_DATE, fact=Term(lengths=(Duration(2, "Y"),)))
    library.correct(1, EFFECTIVE_DATE, ["1 January 2025"])
    assert (end(library).values, library.cells(1)[RENEWAL_TERM].values) == (("2026-12-31",), ("P2Y",))
    with pytest.raises(LexDeskError):
        library.correct(1, EXPIRATION_DATE, fact=like)


def test_the_yes_or_no_on_renewal_follows_how_it_is_said_to_renew(opened):
    library = opened(auto_renewal=found("renews"))
    library.renewals.set_kind(1, RenewalKind.OPTIONAL)
    assert library.search("has:auto_renewal").contract_ids == []
    library.renewals.set_kind(1, RenewalKind.AUTOMATIC)
    assert library.quotation(1, "auto_renewal") == "renews"
    library.undo()
    library.undo()
    assert [library.cells(1)[one].verdict for one in (RENEWAL_TERM, "auto_renewal")] == [None, None]


def test_deadlines_follow_a_verdict_on_automatic_renewal(opened):
    library = opened(auto_renewal=found("renews"))
    library.mark_absent([1], "auto_renewal")
    dates = library.renewals.of(1, TODAY)
    assert (dates.next_notice_deadline, dates.earliest_exit, dates.doubts) == (None, date(2027, 2, 28), ())
    library.undo()
    assert library.renewals.of(1, TODAY).next_notice_deadline == date(2026, 11, 30)


def test_an_option_that_a_person_calls_automatic_has_a_deadline(opened):
    option = found("renews", fact=RenewalTerm(RenewalKind.OPTIONAL, (Duration(1, "Y"),)))
    library = opened(renewal_term=option, auto_renewal=possible("renews"))
    library.confirm([1], "auto_renewal")
    dates = library.renewals.of(1, date(2028, 1, 2))
    assert (dates.next_notice_deadline, dates.doubts) == (date(2028, 11, 30), ())
    library.mark_absent([1], RENEWAL_TERM)
    assert any("disagree" in doubt for doubt in library.renewals.of(1, TODAY).doubts)


def test_corrections_count_after_the_file_is_analysed_again(opened, tmp_path):
    library = opened()
    library.correct(1, EFFECTIVE_DATE, ["1 September 2023"])
    fill(library.path, {"a.pdf": contract()}, version="newer")
    assert end(library).values == ("2026-08-31",)
    with library._store.reading() as db:
        assert contents.model_analysis(db, 1).answers[EXPIRATION_DATE].values == ("2027-02-28",)


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("State of New York", ("New York",)),
        ("the laws of the state of new york, U.S.A.", ("New York",)),
        ("English law", ("England and Wales",)),
        ("Commonwealth of Virginia and Ontario", ("Virginia", "Ontario")),
        ("Ohio, for patents only", ("Ohio, for patents only",)),
        ("Navajo Nation", ("Navajo Nation",)),
    ],
)
def test_a_corrected_law_has_its_plain_name(opened, typed, values):
    library = opened()
    library.correct(1, "governing_law", [typed])
    assert library.cells(1)["governing_law"].values == values
    assert library.search(f'law:"{values[0].lower()}"').contract_ids == [1]


def test_a_library_of_the_first_format_gives_its_deadlines_without_its_originals(tmp_path):
    path = tmp_path / "old.lexdesk"
    steps = "Effective Date = 1 March 2024; 1 March 2024 + 3 years, counting the first day = 28 February 2027"
    answers = {
        EFFECTIVE_DATE: ("2024-03-01", {}),
        EXPIRATION_DATE: ("2027-02-28", {"term_length": "3 years", "term_start": "2024-03-01", "arithmetic": steps}),
        RENEWAL_TERM: ("P1Y", {"renewal": "automatic", "times": "unlimited"}),
        RENEWAL_NOTICE: ("P90D", {"window_opens": "120 days"}),
    }
    with closing(sqlite3.connect(path)) as connection, connection:
        migrations.apply(Database(connection), stop_before=migrations.pending(Database(memory=True))[1].name)
        for one in (1, 2):
            connection.execute("INSERT INTO contents VALUES (?1, ?1, '', '', 1, 0, '[]', NULL)", (one,))
            row = (one, f"/gone/{one}.pdf".encode())
            connection.execute("INSERT INTO files VALUES (?1, ?2, '', 'analysed', '', 1, 1, ?1, ?1)", row)
            for field_id, (value, details) in answers.items():
                row = (field_id, one, json.dumps([value]), json.dumps(details))
                connection.execute("INSERT INTO answers VALUES (?, ?, 'found', ?, 0.9, ?)", row)
        entries = {
            EFFECTIVE_DATE: ("corrected", "2023-09-01", {}),
            EXPIRATION_DATE: ("confirmed", *answers[EXPIRATION_DATE]),
        }
        for field_id, (verdict, value, details) in entries.items():
            row = (field_id, verdict, json.dumps([value]), json.dumps(details))
            connection.execute("INSERT INTO entries VALUES (?, 2, ?, 'found', ?, '', 0, '', ?, '[]')", row)
    with Library(path) as library:
        untouched = library.renewals.of(1, TODAY)
        assert (untouched.notice_opens, untouched.next_notice_deadline) == (date(2026, 10, 31), date(2026, 11, 30))
        moved = library.cells(2)[EXPIRATION_DATE]
        assert (moved.status, moved.values, moved.lapsed) == (Status.FOUND, ("2026-08-31",), True)
