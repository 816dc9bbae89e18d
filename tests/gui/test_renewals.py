from datetime import date, timedelta

import icalendar
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QPushButton

from lexdesk.gui.boards import base
from lexdesk.gui.boards.bars import BarButton, chart_card
from lexdesk.library import Bar, Chart
from tests.support.libraries import fill, found, near_miss
from tests.support.portfolio import THEM, US, agreement, amendment

TODAY = date(2027, 1, 2)
SOON, LATER, FAR, BLANK, BROKEN = "soon.pdf", "later.pdf", "far.pdf", "blank.pdf", "broken.pdf"


class FixedDate(date):
    now = TODAY

    @classmethod
    def today(cls):
        return cls.now


@pytest.fixture
def app(launch, tmp_path, monkeypatch):
    """The notices are due on 30 Jan, 1 Apr and 2 Oct 2027."""
    monkeypatch.setattr(base, "date", FixedDate)
    ohio = {"governing_law": found("Term", "Ohio")}
    contracts = {
        SOON: agreement("Supply Agreement", (US, "Birch Mills LLC"), end="2022-04-30", **ohio),
        LATER: agreement("Hosting Agreement", (US.upper(), "Cedar Cloud, Inc."), end="2022-06-30", **ohio),
        FAR: agreement(end="2022-12-31"),
        BLANK: agreement("Lease", (US, "Dune Estates LLC"), expiration_date=near_miss("Term")),
        BROKEN: "The file is empty.",
    }
    fill(tmp_path / "Vendors.lexdesk", contracts)
    return launch(tmp_path / "Vendors.lexdesk")


def listed(app, listing="due"):
    contracts = app.workspace.snapshot.contracts
    return [contracts[row.contract_id].source.name for row in getattr(app.workspace.renewals, listing).rows]


def workings(app):
    return " ".join(label.text() for label in app.workspace.renewals.workings.findChildren(QLabel))


def test_the_notices_due_in_120_days_reach_a_calendar_in_three_clicks(app, tmp_path):
    app.click_sidebar("Renewals")
    assert app.workspace.renewals.summary.text() == "2 notices due by 2 May 2027"
    app.click("Export to Calendar…")
    app.pick_file(tmp_path / "due.ics")
    events = icalendar.Calendar.from_ical((tmp_path / "due.ics").read_bytes()).events
    assert {date(2027, 1, 30), date(2027, 4, 1)} <= {event.start for event in events}
    assert date(2027, 10, 2) not in {event.start for event in events}
    assert "Left out: 2 with unknown dates." in app.notice


def test_the_horizon_narrows_the_list_and_unknown_dates_stay_beside_it(app):
    app.press("Ctrl+5")
    for horizon, names in {"30 days": [SOON], "90 days": [SOON, LATER], "All": [SOON, LATER, FAR]}.items():
        app.click(horizon)
        assert listed(app) == names
        assert sorted(listed(app, "undated")) == [BLANK, BROKEN]


def test_a_dot_on_the_timeline_leads_to_the_arithmetic_and_that_to_the_clause(app):
    app.click_sidebar("Renewals")
    board = app.workspace.renewals
    QTest.mouseClick(board.timeline, Qt.MouseButton.LeftButton, pos=board.timeline.dots()[1][0].toPoint())
    app.settle()
    assert board.current.contract_id == app.id_of(LATER)
    assert "Notice by 1 Apr 2027" in workings(app)
    assert board.due.currentIndex().data().endswith("Not verified")

    while links := app.buttons("Check Clause"):
        links[0].click()
        app.settle()
        assert app.workspace.reader.contract.source.name == LATER
        app.press("C", "Alt+Left")
        assert len(app.buttons("Check Clause")) < len(links)
    assert board.due.currentIndex().data().endswith(", Verified")


def test_a_notice_that_was_sent_is_recorded_and_can_be_undone(app):
    app.press("Ctrl+5", "N")
    app.type("January")
    app.press("Return")
    assert app.dialog.problem.isVisible()
    app.press("Ctrl+A")
    app.type("2 Jan 2027")
    app.press("Return")
    assert app.workspace.renewals.summary.text() == "1 notice due by 2 May 2027, and 1 term ending"
    app.click("Notices only")
    assert listed(app) == [LATER]
    app.press("Ctrl+Z")
    assert listed(app) == [SOON, LATER]


def test_a_terminated_agreement_leaves_the_list_until_that_is_taken_back(app):
    app.press("Ctrl+5", "T")
    app.type("1 Dec 2026")
    app.press("Return")
    assert listed(app) == [LATER]
    app.click("All")
    app.workspace.renewals.due.choose(app.id_of(SOON))
    app.click("Take Back")
    app.click("30 days")
    assert listed(app) == [SOON]


def test_the_view_says_which_amendment_controls(app):
    fill(app.library.path, {"extension.pdf": amendment(1, "2026-05-01", end="2027-05-15")})
    app.workspace.snapshot.refresh()
    app.press("Ctrl+5")
    assert app.workspace.renewals.due.choose(app.id_of(FAR))
    assert "Controlled by extension.pdf" in workings(app)


def test_a_renewal_is_listed_under_its_day_even_without_a_period_of_notice(app):
    silent = agreement(
        "Licence", (US, "Elm LLC"), end="2022-02-14", notice_period_to_terminate_renewal=near_miss("Term")
    )
    fill(app.library.path, {"silent.pdf": silent})
    app.workspace.snapshot.refresh()
    app.press("Ctrl+5")
    assert listed(app) == [SOON, "silent.pdf", LATER]
    assert "14 Feb 2027?" in app.workspace.renewals.due.listing.index(1).data()
    app.click("30 days")
    assert "silent.pdf" in listed(app, "undated")


def test_a_window_left_open_follows_the_calendar_and_shows_a_missed_notice(app, monkeypatch):
    app.press("Ctrl+5", "Ctrl+1")
    monkeypatch.setattr(FixedDate, "now", TODAY + timedelta(29))
    app.press("Ctrl+5")
    assert listed(app) == [LATER, SOON]
    assert "Renews, Notice was due 30 Jan 2027" in app.workspace.renewals.due.listing.index(1).data()


def test_a_bar_of_the_overview_lists_its_contracts(app):
    app.click_sidebar("Overview")
    app.click("Ohio")
    assert app.names() == [LATER, SOON]
    assert app.page.grid.current_column.id == "governing_law"
    app.click("Governing law: Ohio")
    assert len(app.names()) == 5
    app.press("Ctrl+6", "Tab", "Tab", "Space")  # empty quarters are passed over
    assert app.names() == [FAR]


def test_a_long_chart_shows_its_further_bars_on_request(qtbot):
    bars, chosen = tuple(Bar(place, frozenset({1})) for place in ("Ohio", "Utah", "Iowa")), []
    qtbot.addWidget(card := chart_card(Chart("law", "Governing law", bars), chosen.append, first=1))
    card.show()
    assert [one.text() for one in card.findChildren(BarButton)] == ["Ohio"]
    card.findChild(QPushButton).click()
    buttons = card.findChildren(BarButton)
    assert [(one.text(), one.isVisible()) for one in buttons] == [("Ohio", True), ("Utah", True), ("Iowa", True)]
    buttons[2].click()
    assert chosen == [bars[2]]


def test_naming_ones_company_turns_the_parties_into_counterparties(app):
    app.click("Name Your Company…")
    commonest = app.dialog.offered.item(0)
    assert commonest.text().endswith("(4 contracts)")
    commonest.setCheckState(Qt.CheckState.Checked)
    app.click("Save")
    assert app.page.model.columns[1].label == "Counterparty"
    assert app.texts(1) == ["Dune Estates LLC", "", THEM, "Cedar Cloud, Inc.", "Birch Mills LLC"]
