"""Confirming and changing families, from the Related view and from a contract's pages."""

import pytest
from PySide6.QtWidgets import QTreeWidgetItemIterator

from tests.support.portfolio import THEM, agreement, amendment
from tests.support.reviewing import launch_on


@pytest.fixture
def app(launch, tmp_path, monkeypatch):
    files = {
        "Services.pdf": agreement(),
        "First.pdf": amendment(1, "2022-02-01", end="2024-03-31"),
        "<b>Second.pdf": amendment(2, "2023-02-01"),
        "Lease.pdf": agreement("Office Lease", parties=("Quay Markets Ltd", THEM), day="2019-01-01"),
    }
    return launch_on(launch, tmp_path, monkeypatch, files)


def rows(panel):
    items = [place.value() for place in QTreeWidgetItemIterator(panel.tree)]
    return [(item.text(0), item.text(1), item.text(3)) for item in items]


def read(app, name):
    app.click_cell(name)
    app.press("Return")
    return app.workspace.reader


def test_the_suggestions_are_confirmed_one_key_each(app):
    app.click_sidebar("Related")
    board = app.workspace.related
    assert rows(board.panel) == [
        ("Services", "Agreement", "31 Mar 2022"),
        ("First", "Amendment, suggested", "31 Mar 2024 · controls"),
        ("<b>Second", "Amendment, suggested", ""),
    ]
    assert board.tally.text() == "1 amended agreement · 2 links to confirm"
    board.setFocus()
    app.press("C", "C")
    assert [member.is_confirmed for member in app.library.families.of(1).amendments] == [True, True]
    assert board.tally.text() == "1 amended agreement"


def test_an_agreement_names_the_document_that_controls_and_leads_there(app):
    reader = read(app, "Services.pdf")
    assert reader.related.message.text() == "Seems to have 2 amendments. “First” controls the end date: 31 Mar 2024."
    app.click("Open it")
    assert (reader.title.text(), reader.card.facts.values.text()) == ("First", "31 Mar 2024")
    assert reader.related.message.text() == "Seems to amend “Services”. This document controls the end date."
    app.press("Ctrl+[")
    assert reader.title.text() == "Services"


def test_a_link_is_changed_and_taken_away_from_the_reader(app):
    reader = read(app, "First.pdf")
    app.press("R", "E")
    app.type("lease\r")
    assert app.library.families.of(2).agreement_id == 4
    assert reader.related.message.text().startswith("Amends “Lease”.")
    reader.related.panel.commands[2].trigger()
    app.settle()
    assert app.library.families.of(2) is None
    assert (rows(reader.related.panel)[0][1], reader.related.message.text()) == ("No amendments", "")


def test_a_corrected_date_reaches_the_notice(app):
    reader = read(app, "<b>Second.pdf")
    reader.answers.choose("expiration_date")
    app.press("E")
    app.type("1 May 2030\r")
    assert reader.related.message.text().endswith("This document controls the end date.")
