"""Two versions as a redline, and one clause across contracts."""

import docx
import pytest
from PySide6.QtCore import Qt

from lexdesk.gui.reader.highlights import Highlight
from lexdesk.portfolio.comparison import Edit
from tests.support.contracts import SUBSCRIPTION
from tests.support.libraries import analysis_of, found, possible
from tests.support.portfolio import agreement
from tests.support.reviewing import launch_on

STRICT = "Neither party may assign this Agreement without consent."
LOOSE = "Neither party may assign this Agreement without <b>notice</b>."


def marked(text, edit):
    return [run.text.strip() for run in text.runs if run.edit is edit]


class TestVersions:
    @pytest.fixture
    def app(self, launch, tmp_path, monkeypatch):
        files = {
            "Draft.pdf": agreement(more=SUBSCRIPTION),
            "Signed.pdf": agreement(end="2023-03-31", more=[*SUBSCRIPTION, "Signed in <i>Leeds</i>."]),
        }
        return launch_on(launch, tmp_path, monkeypatch, files)

    def test_a_near_duplicate_is_offered_and_each_difference_is_shown_on_both_pages(self, app):
        app.click_cell("Signed.pdf")
        app.press("Return")
        assert app.workspace.reader.related.message.text() == "“Draft” is another version of it."
        app.click("Compare")
        view = app.workspace.versions
        assert view.position.text() == "1 of 2 differences"
        assert marked(view.text, Edit.REMOVED) == ["2022-03-31"]
        assert marked(view.text, Edit.ADDED) == ["2023-03-31", "Signed in <i>Leeds</i>."]
        assert view.old.pages.locator.document.text_of(view.old.pages.marks[Highlight.REMOVED]) == "2022-03-31"
        app.press("J", "J")
        pages = view.new.pages
        assert (view.position.text(), view.old.pages.marks[Highlight.REMOVED]) == ("2 of 2 differences", ())
        assert pages.in_view.contains(pages.rect_of(pages.marks[Highlight.ADDED]))
        app.press("Esc")
        assert app.workspace.shown.title.text() == "Signed"

    def test_the_comparison_is_exported_as_a_word_redline(self, app, tmp_path):
        app.click_cell("Draft.pdf")
        app.click_cell("Signed.pdf", modifier=Qt.KeyboardModifier.ControlModifier)
        app.press("Ctrl+D")
        app.click("Export Word redline…")
        app.pick_file(tmp_path / "changes.docx")
        assert app.notice == "Exported the redline to changes.docx."
        assert docx.Document(tmp_path / "changes.docx").element.xpath("string(//w:del)").strip() == "2022-03-31"

    def test_two_selected_contracts_are_compared_swapped_and_shown_whole(self, app):
        app.click_cell("Draft.pdf")
        app.click_cell("Signed.pdf", modifier=Qt.KeyboardModifier.ControlModifier)
        app.press("Ctrl+D")
        text, middle = app.workspace.versions.text, SUBSCRIPTION[len(SUBSCRIPTION) // 2].split()
        assert " ".join(middle) not in text.toPlainText()
        app.press("S", "W")
        assert marked(text, Edit.ADDED) == ["2022-03-31"]
        assert " ".join(middle) in text.toPlainText()


class TestWordings:
    @pytest.fixture
    def app(self, launch, tmp_path, monkeypatch):
        said = {"A": found(STRICT), "B": found(LOOSE), "C": found(STRICT), "D": possible(STRICT)}
        files = {
            f"{name}.pdf": analysis_of([f"Contract {name}", f"1. {one.quotation} Except {name}."], anti_assignment=one)
            for name, one in said.items()
        }
        app = launch_on(launch, tmp_path, monkeypatch, files)
        app.choose("Review", "Compare Wordings")
        return app

    def test_they_are_grouped_with_the_differences_from_the_commonest_marked(self, app):
        view = app.workspace.wordings
        assert [view.wordings.item(row).text() for row in range(2)] == ["Standard · 2 contracts", "B"]
        assert view.tally.text() == "2 wordings in 3 contracts. Left out: 1 possible."
        assert marked(view.standard, Edit.REMOVED) == ["consent."]
        assert marked(view.wording, Edit.ADDED) == ["<b>notice</b>."]
        assert view.holders.clause.toPlainText().endswith("Except B.")

    def test_another_wording_or_ones_own_becomes_the_standard(self, app):
        view = app.workspace.wordings
        app.press("M")
        assert (view.standard.toPlainText(), marked(view.wording, Edit.ADDED)) == (LOOSE, ["consent."])
        app.press("E")
        app.type("Neither party may transfer this Agreement without consent.")
        app.click("Compare")
        assert (view.differences.text(), marked(view.wording, Edit.ADDED)) == ("1 difference", ["assign"])

    def test_a_verdict_in_the_reader_shows_on_coming_back(self, app):
        app.press("O")
        assert (app.workspace.shown.title.text(), app.workspace.shown.field_id) == ("B", "anti_assignment")
        app.press("A", "Esc")
        assert app.workspace.shown.tally.text().startswith("1 wording in 2 contracts")

    def test_a_clause_that_no_contract_has_says_so(self, app):
        app.press("F")
        app.type("escrow\r")
        app.press("J", "M", "O")
        assert "not found in any" in app.workspace.shown.wording.toPlainText()
