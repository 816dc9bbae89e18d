"""The Word schedule and the Excel register, as their recipient reads them."""

import shutil
from dataclasses import replace
from datetime import datetime

import docx
import openpyxl
import pytest

from lexdesk.library import Evidence, Library
from tests.support.libraries import analysis_of, found, library_with, possible, span_of

ACME, BIRCH = "Acme Tools, Inc.", "Birch Ltd"
BAR, CONTROL = "It may not be assigned without consent.", "A change of control ends it."
CONSENTS = ["anti_assignment", "change_of_control"]


def deal(title, restricted=(), parties=(ACME, BIRCH), **more):
    said = {"document_name": found(title, title), "parties": found("Between them.", *parties)}
    if restricted:
        said |= {
            "anti_assignment": found(BAR),
            "assignment_consent": found(BAR, "Consent required"),
            "assignment_restricted_party": found(BAR, *restricted),
        }
    return analysis_of([title, "Between them.", f"7. {BAR} Affiliates are excepted.", f"8. {CONTROL}"], **said | more)


@pytest.fixture
def matter(tmp_path):
    files = {
        "silent.pdf": deal("Lease"),
        "one-way.pdf": deal("SUPPLY AGREEMENT", [ACME], annual_fees=found("Between them.", "EUR 1200")),
        "mutual.pdf": deal(
            "Licence",
            [ACME, BIRCH],
            change_of_control=found(CONTROL),
            change_of_control_effect=found(CONTROL, "Termination"),
            change_of_control_party=found(CONTROL, BIRCH),
        ),
    }
    with library_with(tmp_path, files) as library:
        yield library


def tables(library, folder, field_ids=CONSENTS, **choices):
    library.export(folder / "out.docx", field_ids=field_ids, **choices)
    report = docx.Document(folder / "out.docx")
    texts = [[[cell.text for cell in row.cells] for row in table.rows] for table in report.tables]
    return report, *([dict(zip(head, row, strict=True)) for row in rows] for head, *rows in texts)


def test_a_consent_schedule_has_the_matter_a_summary_and_a_row_for_each_contract(matter, tmp_path):
    matter.mark_absent([1], "anti_assignment")
    report, summary, glance, assignment, control = tables(matter, tmp_path, matter="Project <Falcon>")
    lines = [paragraph.text for paragraph in report.paragraphs]
    assert lines[0] == "Project <Falcon>"
    assert report.sections[0].header.paragraphs[0].text == "Project <Falcon> · Schedule of consents"
    assert list(summary[0].values()) == ["Anti-assignment", "2", "0", "1", "0", "0", "1 of 3"]
    assert "Consent is needed for an assignment: 2 contracts (nos. 2, 3)." in lines
    assert "May be terminated on a change of control: 1 contract (no. 3)." in lines
    assert [row["No."] for row in glance] == ["1", "2", "3"]
    assert assignment[0] == {
        "No.": "2",
        "Contract and parties": f"Supply Agreement\n{ACME}; {BIRCH}\none-way.pdf",
        "Provision": f"Yes: consent required\n7. {BAR} Affiliates are excepted.",
        "Who must consent": f"{BIRCH}, if {ACME} assigns",
        "Citation": "§ 7, p. 1",
        "Review": "Not reviewed",
    }
    assert assignment[1]["Who must consent"] == "The other party, if either party assigns"
    assert control[0]["Who must consent"] == f"No consent stated: it may be terminated, if control of {BIRCH} changes"
    assert (assignment[2]["Provision"], assignment[2]["Who must consent"]) == ("No", "No one")
    assert (control[1]["Provision"], control[1]["Who must consent"]) == ("Not found", "")


@pytest.mark.parametrize(
    "contract",
    [
        deal("Three parties", [ACME], parties=(ACME, BIRCH, "Cedar LLC")),
        deal("Not a party", ["the Licensee"]),
        deal("Doubtful party", [ACME], assignment_restricted_party=possible(BAR, ACME)),
        deal("Doubtful rule", [ACME], assignment_consent=possible(BAR, "Consent required")),
    ],
)
def test_nobody_is_named_on_a_guess(tmp_path, contract):
    with library_with(tmp_path, {"a.pdf": contract, "b.pdf": deal("Lease")}) as library:
        *_, rows = tables(library, tmp_path, ["anti_assignment"])
    assert BIRCH not in rows[0]["Who must consent"]


def test_a_verdict_on_the_clause_does_not_vouch_for_who_must_consent(matter, tmp_path):
    matter.confirm([2, 3], "anti_assignment")
    for field_id in ("assignment_consent", "assignment_restricted_party"):
        matter.confirm([3], field_id)
    *_, rows = tables(matter, tmp_path, ["anti_assignment", "assignment_consent", "parties"])
    assert [row["Review"] for row in rows[:2]] == ["Confirmed; who must consent not reviewed", "Confirmed"]


def test_a_clause_that_binds_both_parties_is_quoted_without_the_next_likeliest_passage(tmp_path):
    contract = deal("Licence", [ACME, BIRCH])
    bound = contract.answers["assignment_restricted_party"]
    stray = Evidence((span_of(contract.document, CONTROL),), 0.01, None)
    contract.answers["assignment_restricted_party"] = replace(bound, evidence=(*bound.evidence, stray))
    with library_with(tmp_path, {"a.pdf": contract, "b.pdf": deal("Lease")}) as library:
        *_, rows = tables(library, tmp_path, ["anti_assignment"])
    assert rows[0]["Citation"] == "§ 7, p. 1"


def test_a_disagreement_shows_at_its_answer(matter, tmp_path):
    shutil.copy(matter.path, tmp_path / "theirs.lexdesk")
    with Library(tmp_path / "theirs.lexdesk") as theirs:
        theirs.mark_absent([2], "anti_assignment")
    matter.confirm([2], "anti_assignment")
    matter.merge(tmp_path / "theirs.lexdesk")
    report, *_, rows = tables(matter, tmp_path, ["anti_assignment"])
    assert rows[0]["Review"] == "Reviewers disagree"
    assert "Reviewers disagree: 1 contract (no. 2)." in [paragraph.text for paragraph in report.paragraphs]


def test_the_register_has_answers_first_real_sums_and_each_clause_at_hand(matter, tmp_path):
    matter.mark_absent([1], "anti_assignment")
    matter.correct(2, "expiration_date", ["2001-03-31"])
    matter.export(tmp_path / "out.xlsx", field_ids=["anti_assignment", "annual_fees", "current_term_end"])
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    head, silent, supply, _ = book["Contracts"].rows
    assert [cell.value for cell in head[:4]] == ["Parties and title", "File", "Anti-assignment", "Annual fees"]
    row = {title.value: cell for title, cell in zip(head, supply, strict=True)}
    assert row["Parties and title"].value == f"{ACME} / {BIRCH} · Supply Agreement"
    assert (row["Annual fees"].value, row["Annual fees: currency"].value) == (1200, "EUR")
    assert row["Current term ends"].value == datetime(2001, 3, 31)
    assert row["Anti-assignment"].comment.text == f"§ 7, p. 1: “7. {BAR} Affiliates are excepted.”"
    assert book["Quotations"][row["Quotations"].hyperlink.location.partition("!")[2]].value == "one-way.pdf"
    assert silent[2].value == "No"
    assert book["Key"]["A1"].value.strip() == "test: contract register"


def test_a_doubtful_party_is_no_surer_as_a_counterparty(tmp_path):
    contract = analysis_of(["Between them."], parties=possible("Between them.", ACME, BIRCH))
    with library_with(tmp_path, {"a.pdf": contract}) as library:
        library.companies.set_own([ACME])
        library.export(tmp_path / "out.xlsx", field_ids=["parties"])
    assert openpyxl.load_workbook(tmp_path / "out.xlsx")["Contracts"]["C2"].value == f"Possible: {BIRCH}"


def test_a_register_that_is_filled_in_comes_back_with_only_peoples_columns(matter, tmp_path):
    matter.columns.set([2], matter.columns.add("Owner").id, "Pat")
    matter.export(tmp_path / "out.xlsx")
    assert [column.label for column in matter.columns.import_sheet(tmp_path / "out.xlsx").columns] == ["Owner"]
