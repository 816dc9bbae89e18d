import docx
import pytest
from PySide6.QtWidgets import QAbstractButton

from lexdesk.core.fields import FIELDS_BY_ID
from lexdesk.library import Library
from lexdesk.playbook import Playbook, Rule, Severity
from tests.support.deals import DEALS, EXCLUSIVE
from tests.support.libraries import fill

RULES = (
    Rule("Short notice", "notice:<=60d", "has:auto_renewal", Severity.HIGH, "Ask for 30 days."),
    Rule("We are free", "-exclusivity_bound_party:us"),
)


@pytest.fixture
def app(launch, tmp_path):
    fill(path := tmp_path / "Deals.lexdesk", DEALS)
    with Library(path) as library:
        library.companies.set_own(["Acme Tools"])
        library.playbooks.save(Playbook("Ours", RULES))
    app = launch(path)
    app.click_sidebar("Triage")
    app.workspace.triage.setFocus()
    return app


def rows(app):
    model = app.workspace.triage.listing.model()
    return [model.index(row).data() for row in range(model.rowCount())]


def test_contracts_are_ranked_with_their_reasons(app):
    board = app.workspace.triage
    assert rows(app)[0].startswith("Cedar GmbH, bad: Fails 2 rules. Short notice: Notice to stop renewal is 120 days")
    assert rows(app)[1] == "broken: Not read. The file is damaged."
    assert board.summary.text() == "6 contracts: 1 fail, 3 unsure, 2 pass"
    board.rules.setCurrentRow(1)
    assert len(rows(app)) == 4


def test_one_key_steps_through_findings_and_contracts(app):
    app.press("Return")
    reader, seen = app.workspace.reader, []
    for _ in range(3):
        seen.append((reader.title.text(), reader.field_id))
        app.press("Space")
    notice = "notice_period_to_terminate_renewal"
    assert seen == [("bad", notice), ("bad", "exclusivity_bound_party"), ("doubtful", notice)]
    app.press("Shift+Space", "Shift+Space")
    assert reader.analysis.document.text_of(reader.card.candidate.spans) == EXCLUSIVE


def test_a_correction_clears_a_finding_and_an_acceptance_the_next(app):
    app.press("Return", "E")
    app.type("30 days")
    app.press("Return", "Space", "X", "Return")
    assert "why" in app.dialog.problem.text()
    app.type("Agreed")
    app.press("Return")
    assert app.workspace.reader.brief.listing.entries[0] == "Ours: passes, 1 accepted"
    app.press("Ctrl+Z")
    assert app.workspace.reader.brief.listing.entries[0] == "Ours: fails 1 rule"
    app.press("Esc")
    assert rows(app)[0].startswith("Cedar GmbH, bad: Fails 1 rule.")


def test_a_rule_is_picked_tried_and_shared(app, tmp_path):
    app.choose("Review", "New Playbook…")
    dialog = app.dialog
    dialog.require.add_field(FIELDS_BY_ID["annual_fees"])
    app.click("Save")
    assert "Add a value" in dialog.problem.text()
    dialog.require.lines[0].entry.setFocus()
    app.type("USD 50,000")
    app.qtbot.waitUntil(lambda: dialog.outcome.text() == "2 fail, 3 unsure, 1 pass.")
    dialog.when.add_field(FIELDS_BY_ID["auto_renewal"])
    app.qtbot.waitUntil(lambda: dialog.outcome.text().startswith("0 fail, 4 unsure, 1 pass"))
    app.click("Save")
    rule = Rule("Annual fees: at most USD 50,000", 'annual_fees:<="USD 50,000"', "has:auto_renewal")
    assert app.library.playbooks.current() == Playbook("Our positions", (rule,))
    app.choose("Review", "Share as a File…")
    app.pick_file(shared := tmp_path / "shared.toml")
    shared.write_text(shared.read_text("utf-8").replace("50,000", "70,000"), "utf-8")
    app.choose("Review", "Open a File…")
    app.pick_file(shared)
    assert app.workspace.triage.playbook.currentText() == "Our positions 2"


def test_a_group_of_companies_is_shown_by_its_first_name(app):
    app.library.companies.set_own(["Acme Tools", "Acme Tools GmbH", "Acme Holdings"])
    app.workspace.snapshot.refresh()
    app.settle()
    assert "Acme Tools +2" in [one.text().strip() for one in app.workspace.page.side.findChildren(QAbstractButton)]


def test_the_brief_is_exported(app, tmp_path):
    app.click("Export Brief…")
    app.click("Export…")
    app.pick_file(tmp_path / "brief.docx")
    assert any("Ask for 30 days." in one.text for one in docx.Document(tmp_path / "brief.docx").paragraphs)


def test_a_rule_that_has_lost_its_column_says_so(app):
    column = app.library.columns.add("Owner")
    app.library.playbooks.save(Playbook("Ours", (Rule("Owned", "has:owner"),)))
    assert app.library.playbooks.check().findings(1)[0].reason == "Owner is empty."
    app.library.columns.remove(column.id)
    app.workspace.snapshot.refresh()
    app.settle()
    assert "“Owned”" in app.workspace.triage.problem.text()
    assert rows(app) == []
