import json

import docx
import pymupdf
import pytest

from lexdesk.core.errors import ExportError
from lexdesk.export.record import json_line
from lexdesk.library import Library
from tests.support.contracts import SUBSCRIPTION, contract_pdf


def test_json_lines(library, tmp_path):
    library.mark_absent([1], "exclusivity")
    library.export(tmp_path / "out.jsonl", paths=True)
    supply, _, _, half_read, broken = map(json.loads, (tmp_path / "out.jsonl").read_text("utf-8").splitlines())
    assert (supply["path"], supply["status"], supply["pages"]) == (str(tmp_path / "supply.pdf"), "ok", 1)
    assert supply["sections"][5]["number"] == "5"
    assert supply["sections"][5]["boxes"] == [[1, 72.0, 152.0, 392.0, 164.0]]
    law = supply["fields"]["governing_law"]
    assert (law["status"], law["values"], law["review"]) == ("found", ["Delaware"], "unreviewed")
    assert law["evidence"] == [
        {
            "text": "The laws of the State of Delaware govern this Agreement.",
            "score": 0.9,
            "page": 1,
            "section": "5",
            "citation": "§ 5, p. 1",
        }
    ]
    assert (supply["fields"]["exclusivity"]["status"], supply["fields"]["exclusivity"]["review"]) == (
        "not_found",
        "absent",
    )
    assert (half_read["status"], half_read["unread_pages"]) == ("partial", [2])
    assert (broken["status"], broken["message"]) == ("unreadable", "The file is damaged.")


def test_a_json_line_is_one_line_whatever_its_text():
    record = {"path": "caf\udce9 \u2028\x85\n é.pdf"}
    [line] = json_line(record).decode().splitlines()
    assert json.loads(line) == record


def test_a_schedule_of_one_field_accounts_for_every_contract(library, tmp_path):
    library.confirm([2], "cap_on_liability")
    library.export(tmp_path / "out.docx", field_ids=["cap_on_liability"])
    report = docx.Document(tmp_path / "out.docx")
    summary, schedule = report.tables
    assert [cell.text for cell in summary.rows[1].cells] == ["Cap on liability", "1", "0", "1", "1", "2", "1 of 5"]
    _, supply, _, broken, licence, _ = (row.cells for row in schedule.rows)
    assert "\n3. Liability." in supply[2].text
    assert supply[2].text.endswith("except as section 8.2(a) says.")
    assert supply[3].text == "§ 3, p. 1"
    assert [run.text for run in supply[2].paragraphs[1].runs if run.bold] == [
        "Neither party's aggregate liability shall exceed $1,000,000"
    ]
    assert [cell.text for cell in licence[2:]] == ["Unlimited: no cap found", "", "Confirmed absent"]  # no near miss
    assert "Failed. The file is damaged." in broken[1].text


def test_each_field_has_its_own_schedule_with_the_contracts_that_have_the_clause_first(library, tmp_path):
    library.export(tmp_path / "out.docx", ids=[2, 1], field_ids=["governing_law", "cap_on_liability"])
    report = docx.Document(tmp_path / "out.docx")
    headings = [paragraph.text for paragraph in report.paragraphs if paragraph.style.name == "Heading 1"]
    assert headings[2:] == ["Governing law", "Cap on liability"]
    law, cap = ([row.cells[1].paragraphs[0].text for row in table.rows[1:]] for table in report.tables[2:])
    assert law == cap[::-1]
    assert cap[0].startswith("supply.pdf")


def test_a_report_of_one_contract(library, tmp_path):
    library.export(tmp_path / "out.docx", ids=[1])
    report = docx.Document(tmp_path / "out.docx")
    answers = {row.cells[0].text: row.cells[1].text for row in report.tables[0].rows}
    assert report.paragraphs[0].text == "supply.pdf"
    assert answers["Renewal term"] == "1 year\nRenewal: Automatic\nNot reviewed"
    assert "Insurance" in report.paragraphs[-1].text


def test_a_highlighted_copy_drops_blacked_out_words_and_needs_the_original_as_it_was(tmp_path):
    original, copy = tmp_path / "subscription.pdf", tmp_path / "copy.pdf"
    with pymupdf.open(stream=contract_pdf(SUBSCRIPTION)) as pdf:
        pdf[0].insert_text((72, 40), "The rebate is Quibblesworth dollars")
        pdf[0].draw_rect(pdf[0].search_for("Quibblesworth")[0], fill=(0, 0, 0))
        pdf.save(original)
    with Library(tmp_path / "test.lexdesk") as library:
        library.add([original])
        library.export(copy, field_ids=["governing_law"])
        original.write_bytes(contract_pdf(SUBSCRIPTION[:3]))
        with pytest.raises(ExportError, match="has changed"):
            library.export(copy)
    with pymupdf.open(copy) as pdf:
        [(label, words)] = [
            (note.info["content"], page.get_textbox(note.rect)) for page in pdf for note in page.annots()
        ]
        assert label.startswith("Governing law: ")
        assert "govern" in words
        assert len(pdf.get_toc()) > 5
        assert "The rebate is" in pdf[0].get_text()
        assert "Quibblesworth" not in pdf[0].get_text()


@pytest.mark.parametrize(("ids", "cause"), [(None, "one contract"), ([5], "was not read"), ([1], "original")])
def test_a_highlighted_copy_that_cannot_be_made_says_why(library, tmp_path, ids, cause):
    with pytest.raises(ExportError, match=cause):
        library.export(tmp_path / "out.pdf", ids=ids)
