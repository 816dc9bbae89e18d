import csv
import json
from datetime import datetime

import docx
import openpyxl
import pytest

from lexdesk.core.errors import LexDeskError
from tests.support.libraries import analysis_of, fill


def values(library, column_id):
    return {one: cell.values for one, cell in library.column(column_id).items() if cell.values}


@pytest.fixture
def filled(library):
    columns = library.columns
    for column in (("Owner",), ("Review by", "date"), ("Q1 spend", "sum"), ("Tags", "tags")):
        columns.add(*column)
    columns.add("Status", "pick-list", ["Approved", "Not approved"])
    rows = {
        1: ("Pat Lee", "31 March 2027", "$24,000", "cloud, GDPR", "approved"),
        2: ("=Dana", "2028-01-15", "1.250,50 €", "property", "Not approved"),
        6: ("Pat Kim", "", "900", "", ""),
    }
    ids = [column.id for column in columns.all()]
    columns.fill({(one, column): text for one, row in rows.items() for column, text in zip(ids, row, strict=True)})
    return library


@pytest.mark.parametrize(
    ("query", "ids"),
    [
        ("owner:pat", [1, 5, 6]),
        ('owner:"pat lee"', [1, 5]),
        ("-has:owner", [3, 4]),
        ("review_by:<2028-01-01", [1, 5]),
        ("q1_spend:>1k", [1, 2, 5]),
        ("q1_spend:500..2,000", [2, 6]),
        ("q1_spend:>€1000 -q1_spend:>20k", [2]),
        ("status:approved", [1, 5]),
        ("-status:approved has:status", [2]),
        ("tags:gdpr", [1, 5]),
    ],
)
def test_search(filled, query, ids):
    found = filled.search(f"{query} ")
    assert (sorted(found.contract_ids), found.hint) == (ids, "")


def test_many_rows_are_one_step_in_the_history_under_the_reviewer_s_name(filled):
    filled.reviewer = "Sam Okafor"
    assert filled.columns.set([1, 3, 6], "owner", "Lee") == [1, 3, 5, 6]
    change = filled.history(3)[0]
    assert (change.label, change.description, change.reviewer) == ("Owner", "Set to Lee", "Sam Okafor")
    filled.undo()
    assert values(filled, "owner") == {1: ("Pat Lee",), 2: ("=Dana",), 5: ("Pat Lee",), 6: ("Pat Kim",)}


@pytest.mark.parametrize(
    ("column", "text", "cause"),
    [
        ("review_by", "01/02/2027", "1 February 2027"),
        ("review_by", "soon", "not a whole date"),
        ("q1_spend", "1.234", "could be"),
        ("q1_spend", "about 5", "not a sum"),
        ("status", "Maybe", "Pick one of"),
        ("parties", "Acme", "not one of your own"),
    ],
)
def test_a_text_that_does_not_suit_its_column_changes_nothing(filled, column, text, cause):
    with pytest.raises(LexDeskError, match=cause):
        filled.columns.fill({(3, "owner"): "Lee", (3, column): text})
    assert 3 not in values(filled, "owner")


def test_a_value_follows_the_contract_to_its_next_version_and_from_a_file_that_was_unread(filled):
    fill(filled.path, {"Müller lease.pdf": analysis_of(["1. Signed."]), "broken.pdf": analysis_of(["1. Mended."])})
    assert (values(filled, "owner")[2], values(filled, "owner")[6]) == (("=Dana",), ("Pat Kim",))
    assert filled.contract(2).alerts and not filled.contract(6).alerts


def test_names_never_clash_with_fields_or_with_search(library):
    added = [library.columns.add(name).id for name in ("Notice", "Équipe", "2027 plan", "担当", "負責")]
    assert added == ["my_notice", "equipe", "my_2027_plan", "my_column", "my_column_2"]
    for name in ("parties", "équipe", "Path", " "):
        with pytest.raises(LexDeskError):
            library.columns.add(name)
    with pytest.raises(LexDeskError, match="of your own"):
        library.confirm([1], "equipe")


def test_changing_and_removing_a_column(filled):
    changed = filled.columns.change("owner", "Lead", "pick-list", ["Ana"])
    assert (changed.id, sorted(changed.choices)) == ("owner", ["=Dana", "Ana", "Pat Kim", "Pat Lee"])
    with pytest.raises(LexDeskError, match="not a whole date"):
        filled.columns.change("owner", kind="date")
    assert filled.history(2, "owner")[0].label == "Lead"
    filled.columns.remove("Lead")
    assert b"Pat Kim" not in filled.path.read_bytes()


def test_exports(filled, tmp_path):
    for suffix in ("csv", "xlsx", "jsonl", "docx"):
        filled.export(tmp_path / f"out.{suffix}", field_ids=["owner", "review_by", "q1_spend"])
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    assert [rows[1][name] for name in ("Owner", "Review by", "Q1 spend")] == ["'=Dana", "2028-01-15", "EUR 1250.50"]
    assert [row["Owner"] for row in rows[2:]] == ["", "", "Pat Lee", "Pat Kim"]
    headings, first, *_ = openpyxl.load_workbook(tmp_path / "out.xlsx").worksheets[0].values
    assert [first[headings.index(name)] for name in ("Review by", "Q1 spend")] == [datetime(2027, 3, 31), 24000]
    last = json.loads((tmp_path / "out.jsonl").read_text("utf-8").splitlines()[-1])
    assert last["fields"]["owner"]["values"] == ["Pat Kim"]
    assert any("Pat Lee" in cell.text for table in docx.Document(tmp_path / "out.docx").tables for cell in table._cells)


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_an_export_comes_back_unchanged(filled, tmp_path, suffix):
    filled.export(tmp_path / f"out.{suffix}", paths=True)
    before = filled.columns.all()
    imported = filled.columns.import_sheet(tmp_path / f"out.{suffix}")
    assert (imported.matched, imported.problems, imported.changed, filled.columns.all()) == (6, [], [], before)
