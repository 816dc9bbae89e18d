"""From a question to a column of answers."""

import pytest

from lexdesk.core.answer import Status
from lexdesk.gui.teaching import asking
from tests.support.asking import MAY_NOT, QUESTION, contracts
from tests.support.reviewing import launch_on


@pytest.fixture
def app(launch, tmp_path, monkeypatch):
    return launch_on(launch, tmp_path, monkeypatch, contracts())


def ask(app, question):
    app.press("Ctrl+K")
    app.type(question)
    app.press("Return")
    return app.workspace.asking


def test_answers_are_listed_narrowed_and_opened(app):
    view = ask(app, QUESTION)
    assert [tab.text() for tab in view.tabs.buttons()] == ["All 5", "Yes 1", "No 1", "Unsure 2", "Silent 1"]
    app.click("No 1")
    assert (view.model.rows, view.clause.toPlainText()) == ([2], MAY_NOT)
    app.click("Open")
    assert app.workspace.shown is app.workspace.reader


def test_a_question_in_the_search_box_is_put_to_every_contract(app):
    app.search(QUESTION)
    app.click("Ask a Question")
    assert len(app.workspace.asking.model.replies) == 5


def test_a_refusal_is_shown_beside_the_question(app):
    view = ask(app, "Pueden subir los precios?")
    assert view.problem.isVisible() and "English" in view.problem.text()
    assert not view.keep.isEnabled()


def test_it_can_be_stopped_and_resumed(app, monkeypatch):
    monkeypatch.setattr(asking, "AT_ONCE", 1)
    app.press("Ctrl+K")
    app.type(QUESTION)
    view = app.workspace.asking
    view.ask()
    view.pause.click()
    app.settle()
    assert view.progress.text() == "3 contracts not asked yet"
    app.click("Resume")
    assert (len(view.model.replies), view.progress.text()) == (5, "")


def test_a_kept_question_becomes_a_column(app):
    ask(app, QUESTION)
    app.press("Ctrl+S")
    app.type("Farms out")
    app.click("Keep")
    assert app.workspace.shown is app.workspace.page
    assert app.workspace.snapshot.cell(1, "farms_out").status is Status.FOUND


def test_a_ready_made_question_is_asked_from_the_menu(app):
    app.press("Ctrl+K")
    view = app.workspace.asking
    action = view.ready_made.actions()[0].menu().actions()[0]
    action.trigger()
    app.settle()
    assert (view.entry.text(), len(view.model.replies)) == (action.text(), 5)
