"""Deadlines as columns, the terms in force under amendments, and the date that a term lacks."""

import csv
import json
from datetime import date, timedelta

import openpyxl
import pytest

from lexdesk.core.answer import Status
from lexdesk.core.durations import Duration
from lexdesk.core.errors import LexDeskError
from lexdesk.core.facts import Anchor, Start, Term
from lexdesk.core.fields import CURRENT_TERM_END, EXPIRATION_DATE, NEXT_NOTICE_DEADLINE, RENEWAL_NOTICE, RENEWAL_TERM
from lexdesk.core.records import Verdict
from lexdesk.derivation.deadline_answers import with_deadlines
from lexdesk.derivation.standing import Decision, DecisionKind
from tests.support.libraries import found, library_with, near_miss, possible
from tests.support.portfolio import THEM, US, agreement, amendment

END, NEW_END = (date.today() + timedelta(days) for days in (200, 900))
YEAR = (Duration(1, "Y"),)
SOON, AMENDED, AMENDMENT, UNDATED, NO_NOTICE = range(1, 6)


@pytest.fixture
def library(tmp_path):
    contracts = {
        "soon.pdf": agreement("Hosting Agreement", (US, "Cedar Cloud, Inc."), end=str(END)),
        "services.pdf": agreement(governing_law=found("Term", "Ohio"), anti_assignment=found("Term")),
        "amendment.pdf": amendment(
            1, "2022-01-10", str(NEW_END), governing_law=found("agree", "Texas"), exclusivity=found("agree")
        ),
        "undated.pdf": agreement("LEASE OF ABC HOUSE", (US, "Dune LLC"), expiration_date=found("Term")),
        "no notice.pdf": agreement("Supply", (US, "Elm LLC"), end=str(END), **{RENEWAL_NOTICE: near_miss("Term")}),
        "broken.pdf": "The file is empty.",
    }
    with library_with(tmp_path, contracts) as opened:
        yield opened


def exported(library, path, **options):
    library.export(path, **options)
    return {row["File"]: row for row in csv.DictReader(path.read_text("utf-8-sig").splitlines())}


def test_deadlines_are_searched_and_exported_like_any_field(library, tmp_path):
    deadline = str(END - timedelta(90))
    result = library.search("next_notice_deadline:today..today+120d")
    assert result.contract_ids == [SOON]
    assert {UNDATED, NO_NOTICE} <= result.left_out
    assert library.search("current_term_end:<today+1y").contract_ids == [SOON, NO_NOTICE]
    row = exported(library, tmp_path / "all.csv")["soon.pdf"]
    assert (row["Current term ends"], row["Next notice deadline"]) == (str(END), deadline)
    library.export(tmp_path / "one.jsonl", ids=[SOON])
    field = json.loads((tmp_path / "one.jsonl").read_text("utf-8"))["fields"][NEXT_NOTICE_DEADLINE]
    assert (field["status"], field["values"], field["evidence"][0]["text"]) == ("found", [deadline], "notice")
    library.export(tmp_path / "all.xlsx", amended=True)


def test_they_follow_each_edit(library):
    def cell():
        return library.column(NEXT_NOTICE_DEADLINE)[SOON]

    assert cell().verdict is None
    library.correct(SOON, RENEWAL_NOTICE, ["30 days"])
    for field_id in (EXPIRATION_DATE, RENEWAL_TERM):
        library.confirm([SOON], field_id)
    assert (cell().values, cell().verdict) == ((str(END - timedelta(30)),), Verdict.CONFIRMED)
    library.renewals.decide(SOON, Decision(DecisionKind.NOTICE_SENT, date.today()))
    assert cell().status is Status.NOT_FOUND
    with pytest.raises(LexDeskError, match="worked out"):
        library.confirm([SOON], NEXT_NOTICE_DEADLINE)


def test_a_contract_outside_a_library_has_them_too():
    answers = with_deadlines(agreement(), date(2027, 1, 2)).answers
    assert (answers[CURRENT_TERM_END].values, answers[NEXT_NOTICE_DEADLINE].values) == (
        ("2027-03-31",),
        ("2028-01-01",),
    )
    doubtful = with_deadlines(agreement(expiration_date=possible("Term", "2022-03-31")), date(2027, 1, 2)).answers
    assert doubtful[NEXT_NOTICE_DEADLINE].status is Status.POSSIBLE


def test_an_agreement_has_the_terms_of_its_amendment_once_the_link_is_confirmed(library, tmp_path):
    assert library.column("governing_law")[AMENDED].values == ("Ohio",)
    law = library.column("governing_law", amended=True)[AMENDED]
    assert (law.status, law.values, law.source_id) == (Status.POSSIBLE, ("Texas",), AMENDMENT)
    library.families.link(AMENDMENT, AMENDED)
    rows = exported(library, tmp_path / "register.csv", amended=True)
    row = rows["services.pdf"]
    assert "amendment.pdf" not in rows
    assert row["Remarks"] == "As amended by amendment.pdf."
    assert (row["Title"], row["Governing law"], row["Current term ends"]) == (
        "Services Agreement",
        "Texas",
        str(NEW_END),
    )
    assert (row["Anti-assignment"], row["Exclusivity"]) == ("Yes", "Yes")
    assert row["Governing law: details"] == "Amended by: amendment.pdf"
    library.export(tmp_path / "register.xlsx", ids=[AMENDED], field_ids=["governing_law"], amended=True)
    _, quoted = openpyxl.load_workbook(tmp_path / "register.xlsx")["Quotations"].values
    assert quoted[2:7] == ("Texas", "Not reviewed", "amendment.pdf", 1, "agree")


def test_a_row_is_named_by_its_counterparty_and_title(library):
    library.companies.set_own([US])
    names = library.companies.row_names()
    assert (names[AMENDED], names[UNDATED]) == (f"{THEM} · Services Agreement", "Dune LLC · Lease of ABC House")
    assert 6 not in names


def test_the_overview_keeps_to_the_contracts_given(library):
    assert {one for chart in library.overview(ids=[SOON]) for bar in chart.bars for one in bar.ids} == {SOON}


@pytest.mark.parametrize(
    ("start", "effective", "question"),
    [
        (Start(), Start(Anchor.LAST_SIGNATURE), "When was it last signed?"),
        (Start(), Start(Anchor.STATED_DAY), "When did it take effect?"),
        (Start(), Start(Anchor.EVENT, event="the Closing"), "When was this: the Closing?"),
        (Start(), None, "When did it take effect?"),
        (Start(Anchor.AGREEMENT_DATE), None, "When was it last signed?"),
        (Start(Anchor.EVENT), Start(Anchor.STATED_DAY, (date(2020, 1, 1),)), "When did its term begin?"),
    ],
)
def test_the_one_date_that_a_term_lacks_completes_it(tmp_path, start, effective, question):
    said = {"agreement_date": near_miss("Term"), EXPIRATION_DATE: found("Term", fact=Term(start, YEAR))}
    said |= {"effective_date": found("Term", fact=effective)} if effective else {}
    with library_with(tmp_path, {"a.pdf": agreement(**said)}) as library:
        missing = library.renewals.of(1).missing_date
        assert missing.question == question
        with pytest.raises(LexDeskError, match="could be"):
            library.renewals.supply(missing, "03/04/2026")
        library.renewals.supply(missing, "1 July 2026")
        assert library.renewals.of(1, date(2027, 1, 2)).term_end == date(2027, 6, 30)
        library.undo()
        assert library.renewals.of(1).missing_date == missing
