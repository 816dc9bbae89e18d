"""Rows as a register has them: named, with their deadlines and amendments, and narrowed alike on every screen."""

from datetime import date, timedelta

import pytest
from PySide6.QtCore import Qt

from lexdesk.core.display import format_date
from lexdesk.core.durations import Duration
from lexdesk.core.facts import Anchor, Start, Term
from tests.support.libraries import fill, found, near_miss, possible
from tests.support.portfolio import THEM, US, agreement, amendment

END, NEW_END = (date.today() + timedelta(days) for days in (150, 900))


@pytest.fixture
def app(launch, tmp_path):
    lacking = {
        "agreement_date": near_miss("Term"),
        "expiration_date": found("Term", fact=Term(Start(Anchor.LAST_SIGNATURE), (Duration(1, "Y"),))),
    }
    contracts = {
        "it/a.pdf": agreement(insurance=possible("Term")),
        "it/b.pdf": amendment(1, "2022-01-10", str(NEW_END)),
        "it/c.pdf": agreement("Hosting Agreement", (US, "Cedar Cloud, Inc."), end=str(END)),
        "sites/d.pdf": agreement("Lease", (US, "Dune LLC"), anti_assignment=possible("Term"), **lacking),
        "sites/e.pdf": agreement("Cleaning Agreement", (US, "Elm LLC"), **lacking),
    }
    fill(tmp_path / "Vendors.lexdesk", contracts)
    app = launch(tmp_path / "Vendors.lexdesk")
    app.library.companies.set_own([US])
    app.workspace.snapshot.refresh()
    app.choose("View", "Columns", "Renewals")
    return app


def test_rows_are_named_by_counterparty_and_title_and_sort_by_deadline(app):
    assert app.texts(0)[0] == f"{THEM} · Services Agreement"
    assert "a.pdf" in app.texts(0, Qt.ItemDataRole.AccessibleTextRole)[0]
    app.click_heading("next_notice_deadline")
    assert (app.names()[0], app.texts("next_notice_deadline")[0]) == ("c.pdf", format_date(END - timedelta(90)))
    app.click_cell("c.pdf", "next_notice_deadline")
    app.press("Return")
    assert app.workspace.reader.field_id == "notice_period_to_terminate_renewal"


def test_an_agreement_and_its_amendment_are_one_row_whose_cells_lead_to_either(app):
    app.choose("View", "One Row for an Agreement and Its Amendments")
    assert app.names() == ["a.pdf", "c.pdf", "d.pdf", "e.pdf"]
    assert app.texts("expiration_date")[0] == format_date(NEW_END)
    app.library.correct(2, "expiration_date", ["1 May 2040"])
    app.workspace.snapshot.refresh([2])
    app.settle()
    assert app.texts("current_term_end")[0] == "1 May 2040"
    app.click_cell("a.pdf", "expiration_date")
    app.press("Return")
    assert app.workspace.reader.contract.source.name == "b.pdf"


def test_a_word_schedule_of_such_rows_has_the_amendments_too(app, tmp_path):
    app.choose("View", "One Row for an Agreement and Its Amendments")
    app.click("Export")
    for label in ("The 4 in the list", "Word report", "Export…"):
        app.click(label)
    app.pick_file(tmp_path / "out.docx")
    assert app.notice == "Exported 5 contracts to out.docx."


def test_the_boards_keep_to_the_chosen_folder_and_say_so(app):
    app.click_sidebar("it")
    app.click_sidebar("Renewals")
    board = app.workspace.renewals
    assert (board.chip.text(), len(board.due.rows), board.undated.rows) == ("Only it", 1, [])
    board.chip.click()
    app.settle()
    assert (board.chip.isVisible(), len(board.undated.rows)) == (False, 2)
    app.search("lease")
    app.click_sidebar("Overview")
    assert app.workspace.overview.within == {4}


def test_the_queue_asks_each_contract_for_its_one_date(app):
    app.click_sidebar("Renewals")
    app.click("Enter 2 Missing Dates…")
    queue = app.workspace.date_queue
    assert queue.question.text() == "When was it last signed?"
    app.type("March 2026\r")
    assert "not a whole date" in queue.problem.text()
    app.press("Home")
    app.type("1 \r")
    assert (queue.progress.text(), queue.contract.source.name) == ("1 of 2 done", "e.pdf")
    assert app.library.cells(4)["expiration_date"].values == ("2027-02-28",)
    app.click("Back")
    assert len(app.workspace.renewals.undated.rows) == 1


def test_what_needs_review_does_not_depend_on_the_columns(app):
    for preset in ("Renewals", "Due diligence", "Liability and risk"):
        app.choose("View", "Columns", preset)
        app.workspace.snapshot.refresh()
        app.settle()
        assert app.workspace.snapshot.needs_review == {4}


def test_a_search_counts_as_left_out_only_what_the_folder_holds(app):
    app.search("has:anti_assignment")
    assert "1 unread or uncertain contract left out" in app.page.hint.label.text()
    app.click_sidebar("it")
    assert "left out" not in app.page.hint.label.text()


def test_companies_stay_in_place_as_they_are_ticked(app):
    app.workspace.ask_company()
    app.settle()
    offered = app.dialog.offered
    before = offered.visualItemRect(offered.item(3))
    offered.item(1).setCheckState(Qt.CheckState.Checked)
    offered.doItemsLayout()
    assert offered.visualItemRect(offered.item(3)) == before
