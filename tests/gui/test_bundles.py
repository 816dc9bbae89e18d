"""Splitting, joining and setting aside from the library screen."""

from lexdesk.library import Library
from tests.support.papers import SALE, SUPPLY, paper_pdf
from tests.support.window import BETA


def test_a_file_is_split_and_joined(launch, tmp_path):
    (tmp_path / "a.pdf").write_bytes(paper_pdf(SUPPLY, ["EXHIBIT A", *SALE]))
    with Library(tmp_path / "matter.lexdesk") as library:
        library.add([tmp_path / "a.pdf"])
    app = launch(tmp_path / "matter.lexdesk")
    app.click_cell("a.pdf")
    app.choose("Contract", "Split at a Page…")
    app.click("Split")
    assert app.names() == ["a (page 1 of 2).pdf", "a (page 2 of 2).pdf"]
    app.click_cell(app.names()[0])
    app.choose("Edit", "Select All")
    app.choose("Contract", "Join the Selected Parts")
    assert app.names() == ["a.pdf"]


def test_a_file_is_marked_as_not_a_contract(app):
    app.click_cell(BETA)
    app.choose("Contract", "Mark as Not a Contract")
    assert not app.workspace.snapshot.contracts[app.id_of(BETA)].is_contract
    app.click("Undo")
    assert app.workspace.snapshot.contracts[app.id_of(BETA)].is_contract
