"""Packing, opening a pack, and merging, in the window."""

import shutil

from lexdesk.library import Library
from tests.support.window import BETA, BY_NAME


def test_a_packed_matter_opens_when_it_is_dropped(app, tmp_path):
    app.choose("File", "Pack Matter…")
    app.click("Pack…")
    app.pick_file(tmp_path / "For Dana.zip")
    assert "original was not packed" in app.dialog.lines.toPlainText()
    app.click("Close")
    app.drop(tmp_path / "For Dana.zip")
    app.pick_file(tmp_path)
    assert (app.library.path, len(app.names())) == (tmp_path / "For Dana" / "Falcon.lexdesk", len(BY_NAME))


def test_a_disagreement_is_settled_beside_the_page(app, tmp_path):
    with Library(shutil.copy(app.library.path, tmp_path / "Dana.lexdesk")) as theirs:
        theirs.reviewer = "Dana"
        theirs.correct(2, "governing_law", ["Texas"])
    app.library.correct(2, "governing_law", ["Utah"])
    app.choose("File", "Merge a Colleague's Copy…")
    app.pick_file(tmp_path / "Dana.lexdesk")
    app.click("Show Disagreements")
    assert app.names() == [BETA]
    app.click_cell(BETA)
    app.press("Return")
    app.click("Keep “Texas”")
    assert app.library.cells(2)["governing_law"].values == ("Texas",)
    assert app.buttons("Keep “Utah”") == []
