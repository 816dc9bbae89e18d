import csv
import re
from datetime import datetime
from zipfile import ZipFile

import openpyxl
import pytest

from tests.support.libraries import analysis_of, found, library_with


def csv_rows(library, folder, **choices):
    library.export(folder / "out.csv", **choices)
    with (folder / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def workbook(library, folder, **choices):
    library.export(folder / "out.xlsx", **choices)
    return openpyxl.load_workbook(folder / "out.xlsx")


def records(sheet):
    header, *rows = sheet.values
    return [dict(zip(header, row, strict=True)) for row in rows]


def test_csv_is_marked_as_utf8_and_has_plain_values(library, tmp_path):
    supply = csv_rows(library, tmp_path)[0]
    assert (tmp_path / "out.csv").read_bytes().startswith(b"\xef\xbb\xbfFile,")
    assert supply["Parties"] == "Acme Tools, Inc.; Birch Société S.A."
    assert supply["Expiration date"] == "2027-03-31"
    assert (supply["Renewal term"], supply["Renewal term: details"]) == ("1 year", "Renewal: Automatic")


def test_possible_never_reads_as_yes_nor_unread_as_no(library, tmp_path):
    rows = csv_rows(library, tmp_path)
    assert [row["Exclusivity"] for row in rows] == ["Yes", "Possible", "Not found", *["Unknown (unread)"] * 2]
    assert rows[1]["Expiration date"] == "Possible: 30 Jun 2029"
    assert [(row["File status"], row["Remarks"]) for row in rows[3:]] == [
        ("Partly read", "Page 2 could not be read."),
        ("Failed", "The file is damaged."),
    ]


def test_chosen_contracts_and_fields_keep_their_order(library, tmp_path):
    rows = csv_rows(library, tmp_path, ids=[3, 1], field_ids=["insurance", "exclusivity"])
    assert [row["File"] for row in rows] == ["services.pdf", "supply.pdf"]
    assert list(rows[0])[4:-3] == ["Insurance", "Exclusivity"]
    assert csv_rows(library, tmp_path, ids=[]) == []


def test_a_persons_entry_wins_and_is_named(library, tmp_path):
    library.correct(1, "renewal_term", ["2 years"])
    library.set_note(1, "renewal_term", "See the side letter")
    row = csv_rows(library, tmp_path, notes=True)[0]
    assert (row["Renewal term"], row["Reviewed"]) == ("2 years", "Renewal term: corrected")
    assert row["Notes"] == "Renewal term: See the side letter"


def test_the_workbook_has_real_dates_and_a_frozen_header(library, tmp_path):
    sheet = workbook(library, tmp_path)["Contracts"]
    dates = [row["Expiration date"] for row in records(sheet)]
    assert dates[:3] == [datetime(2027, 3, 31), "Possible: 30 Jun 2029", "Perpetual"]
    assert sheet.freeze_panes == "B2"


def test_quotations_have_their_whole_clause_place_and_review(library, tmp_path):
    library.confirm([1], "cap_on_liability")
    cap, unread, failed = records(workbook(library, tmp_path, field_ids=["cap_on_liability"])["Quotations"])
    assert cap["Quotation"] == "Neither party's aggregate liability shall exceed $1,000,000"
    assert cap["Whole clause"].endswith("except as section 8.2(a) says.")
    assert (cap["Section"], cap["Page"], cap["Review"]) == ("3", 1, "Confirmed")
    assert (unread["Answer"], unread["Quotation"]) == ("Unknown (unread)", None)
    assert (failed["File"], failed["Answer"]) == ("broken.pdf", "Failed")


@pytest.mark.parametrize("title", ["=1+1", "+SUM(A1)", "-2+3", "@cmd", " =A1", "{=A1}", "<r>&</r>", "http://a.example"])
def test_text_that_looks_like_a_formula_stays_text(tmp_path, title):
    analysis = analysis_of(["Heading"], document_name=found("Heading", title))
    with library_with(tmp_path, {"a.pdf": analysis}) as library:
        in_csv = csv_rows(library, tmp_path)[0]["Title"]
        cell = workbook(library, tmp_path, field_ids=["document_name"])["Contracts"]["C2"]
    assert in_csv.endswith(title)
    assert in_csv.lstrip()[0] not in "=+-@"
    assert (cell.data_type, cell.value.strip(), cell.hyperlink) == ("s", title.strip(), None)


def test_the_workbook_keeps_text_that_excel_would_take_for_a_code(tmp_path):
    analysis = analysis_of(["Heading"], document_name=found("Heading", "Plan_x0041_ <b> & 100%d"))
    with library_with(tmp_path, {"a.pdf": analysis}) as library:
        library.export(tmp_path / "out.xlsx", field_ids=["document_name"])
    with ZipFile(tmp_path / "out.xlsx") as book:
        sheet = book.read("xl/worksheets/sheet1.xml").decode()
    assert ">Plan_x005F_x0041_ &lt;b&gt; &amp; 100%d<" in sheet
    assert re.search('<dimension ref="A1:([A-Z]+)2"', sheet)[1] == re.findall('<c r="([A-Z]+)1"', sheet)[-1]


def test_control_characters_and_a_clause_too_long_for_a_cell(tmp_path):
    clause = f"1. The Carrier\x00 shall\x1b insure {'the very heavy goods, ' * 2000}except at sea."
    analysis = analysis_of([clause], insurance=found(clause))
    with library_with(tmp_path, {"a.pdf": analysis}) as library:
        rows = records(workbook(library, tmp_path)["Quotations"])
        library.export(tmp_path / "out.docx")
    assert rows[0]["Quotation"].endswith("cut short]")
    assert " ".join(row["Whole clause"] for row in rows) == clause.replace("\x00", " ").replace("\x1b", " ")


@pytest.mark.parametrize("suffix", [".xlsx", ".jsonl"])
def test_an_export_that_workers_share_is_the_same(library, tmp_path, monkeypatch, suffix):
    def exported(name):
        library.export(path := tmp_path / f"{name}{suffix}", notes=True, on_progress=lambda *done: counts.append(done))
        return path.read_bytes() if suffix == ".jsonl" else [records(sheet) for sheet in openpyxl.load_workbook(path)]

    library.correct(1, "renewal_term", ["2 years"])
    library.set_note(1, "renewal_term", "See the side letter")
    counts = []
    alone = exported("alone")
    monkeypatch.setattr("lexdesk.jobs.mapping.worker_count", lambda: 2)
    monkeypatch.setattr("lexdesk.export.selection.WORTH_WORKERS", 1)
    monkeypatch.setattr("lexdesk.export.selection._ANALYSES_AT_ONCE", 2)
    assert exported("shared") == alone
    assert counts == [(done, 5) for done in range(1, 6)] * 2
