"""Registers as people save them."""

import unicodedata
from datetime import date

import pytest
from xlsxwriter import Workbook

from lexdesk.core.errors import DateOrderError, LexDeskError
from lexdesk.core.fields import ValueType

CLEAN = """File,Owner,Review date,Annual value
Acme MSA.pdf,"Lee, Pat",2027-03-31,24000
Müller lease.pdf,Zoë,2027-02-01,1250.50
"""
EXPECTED = {
    "Owner": {1: "Lee, Pat", 2: "Zoë"},
    "Review date": {1: "2027-03-31", 2: "2027-02-01"},
    "Annual value": {1: "24000", 2: "1250.50"},
}
SAVED = {
    "clean": CLEAN.encode(),
    "Excel on Windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "Unicode text": CLEAN.replace(",", "\t").replace("\t Pat", ", Pat").encode("utf-16"),
    "a title and gaps": f"\ufeffFile: vendors,,,\n,,,\n{CLEAN},,,\n".encode(),
    "German": (
        "sep=;\nFile name ;Owner;Review date;Annual value\nC:\\Verträge\\ACME  MSA.PDF;Lee, Pat;31.03.2027;24.000\n"
        f"{unicodedata.normalize('NFD', 'Müller lease')};Zoë;01.02.2027;1.250,50\n"
    ).encode(),
    "formats lost": f"{CLEAN}Total,,,25250.50".replace("2027-03-31", "46477").replace("24000", "2.4E+04").encode(),
    "American": CLEAN.replace("2027-03-31", "3/31/27").replace("2027-02-01", "2/1/2027 12:00 AM").encode(),
}


def imported(library, content, **options):
    (path := library.path.with_name("register.csv")).write_bytes(
        content.encode() if isinstance(content, str) else content
    )
    return library.columns.import_sheet(path, **options)


def contents(library):
    return {
        column.label: {
            one: "|".join(cell.values) for one, cell in library.column(column.id, [1, 2, 3, 4]).items() if cell.values
        }
        for column in library.columns.all()
    }


@pytest.mark.parametrize("way", SAVED)
def test_csv(library, way):
    assert imported(library, SAVED[way]).problems == []
    assert contents(library) == EXPECTED
    assert imported(library, SAVED[way]).changed == []
    library.undo()
    assert not any(contents(library).values())


def test_a_workbook_with_a_cover_merged_cells_and_formats(library, tmp_path):
    with Workbook(tmp_path / "register.xlsx") as book:
        book.add_worksheet("Cover").write("A1", "Vendors")
        sheet = book.add_worksheet("Register")
        sheet.merge_range("B2:E2", "Vendor register")
        sheet.write_row("B4", ["Owner", "File", "Signed", "Budget", "Uplift", "PO", "Parties", "Status", "Tags"])
        sheet.merge_range("B5:B6", "Pat")
        sheet.write_column("C5", ["Acme MSA.pdf", "2022/NDA.pdf"])
        for cell, value, form in (
            ("D5", date(2027, 2, 1), "dd/mm/yy"),
            ("E5", 1200.5, "#,##0.00 [$€-407]"),
            ("E6", -300, '_("£"* #,##0_)'),
            ("F5", 0.035, "0.0%"),
            ("G5", 42, "00000"),
        ):
            sheet.write(cell, value, book.add_format({"num_format": form}))
        sheet.write_row("H5", ["Acme", "Live", "cloud; GDPR"])
    result = library.columns.import_sheet(tmp_path / "register.xlsx")
    assert contents(library) == {
        "Owner": {1: "Pat", 4: "Pat"},
        "Signed": {1: "2027-02-01"},
        "Budget": {1: "EUR 1200.50", 4: "GBP -300"},
        "Uplift": {1: "3.5%"},
        "PO": {1: "00042"},
        "Parties (register)": {1: "Acme"},
        "Status": {1: "Live"},
        "Tags": {1: "cloud|GDPR"},
    }
    assert result.columns[-2].value_type is ValueType.CHOICE


def test_what_cannot_be_placed_is_listed_and_not_guessed(library):
    rows = [
        *("Acme MSA.pdf,Pat,1 May 2027", "NDA.pdf,Sam,2 May 2027", "Acme MSA v2.pdf,Kim,3 May 2027"),
        *("Müller lease.pdf,Ana,TBD", "Müller lease.pdf,Eve,n/a", "2021/NDA.pdf,Lee, Pat,4 May 2027"),
    ]
    result = imported(library, "\n".join(["File,Owner,Review", *rows]))
    assert contents(library) == {"Owner": {1: "Pat"}, "Review": {1: "2027-05-01"}}
    causes = ["2 files have", "No file", "Rows 5, 6", "“TBD” is not a whole date", "Rows 5, 6", "with no heading"]
    assert [problem.row for problem in result.problems] == [3, 4, 5, 5, 6, 7]
    assert all(cause in str(problem) for cause, problem in zip(causes, result.problems, strict=True))


def test_dates_that_read_two_ways_need_an_answer(library):
    with pytest.raises(DateOrderError, match=r"Row 2.*01/02/2027"):
        imported(library, "File,Owner,Review\nAcme MSA.pdf,Pat,01/02/2027")
    assert library.columns.all() == ()
    imported(library, "File,Review\nAcme MSA.pdf,01/02/2027", day_first=True)
    assert contents(library) == {"Review": {1: "2027-02-01"}}


def test_an_empty_cell_keeps_the_value_and_a_pick_list_grows(library):
    imported(library, "File,Status\nAcme MSA.pdf,Live")
    imported(library, "File,status\nAcme MSA.pdf,\nMüller lease.pdf,Ended")
    assert contents(library) == {"Status": {1: "Live", 2: "Ended"}}
    assert library.columns.all()[0].choices == ("Live", "Ended")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Vendor,Owner\nAcme,Pat", "headed “File”"),
        ("", "headed “File”"),
        ("File,Owner\nOther.pdf,Pat", "No row"),
        ("File\nAcme MSA.pdf", "no column of your own"),
        (b"PK\3\4 cut short", "Excel workbook"),
        (b"%PDF-1.7", "neither CSV"),
    ],
)
def test_what_is_no_register_is_refused(library, content, cause):
    with pytest.raises(LexDeskError, match=cause):
        imported(library, content)
    assert library.columns.all() == ()
