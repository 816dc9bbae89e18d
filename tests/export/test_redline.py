import random

import docx
import pytest
from docx.oxml.ns import qn

from lexdesk.cli.arguments import parse
from lexdesk.cli.running import run_command
from lexdesk.library import ExportError
from tests.support.libraries import analysis_of, library_with

OLD = ["1. Term. It lasts one year.", "2. Fees. The Fees are fixed.", "3. Law. Ohio’s law governs."]
NEW = [
    "1. Term. It lasts two years.",
    "1.1 It renews & <stays>.",
    "2. Fees. The fees are fixed.",
    "3. Law. Ohio's law governs.",
]


def paragraphs(path, without):
    """The text with all changes accepted (`without` is "w:del") or rejected ("w:ins")."""
    text = ""
    for paragraph in docx.Document(path).element.body.iter(qn("w:p")):
        words = paragraph.iter(qn("w:t"), qn("w:delText"))
        text += "".join(one.text for one in words if one.getparent().getparent().tag != qn(without))
        text += "" if paragraph.xpath(f"w:pPr/w:rPr/{without}") else "\n"
    return text.removesuffix("\n").splitlines()


def changes(path, tag):
    return [one.xpath("string()").strip() for one in docx.Document(path).element.xpath(f"//w:p/{tag}")]


def test_only_what_differs_is_tracked_and_a_capital_counts(tmp_path):
    with library_with(tmp_path, {"old.pdf": analysis_of(OLD), "new.pdf": analysis_of(NEW, unread_pages=1)}) as library:
        library.export_redline(out := tmp_path / "out.docx", 1, 2)
    assert changes(out, "w:del") == ["one year.", "Fees"]
    assert changes(out, "w:ins") == ["two years.", "1.1 It renews & <stays>.", "fees"]
    report = docx.Document(out)
    assert not report.element.xpath("//w:del//w:t")
    assert "new.pdf: Some of it could not be read" in report.sections[0].header.paragraphs[0].text


def test_accepting_all_gives_the_new_text_and_rejecting_all_the_old(tmp_path):
    chance = random.Random(0)
    texts = [[" ".join(chance.choices("abC", k=chance.randint(1, 4))) for _ in range(3 + at % 4)] for at in range(12)]
    with library_with(tmp_path, {f"{at}.pdf": analysis_of(text) for at, text in enumerate(texts)}) as library:
        for old in range(1, len(texts)):
            library.export_redline(out := tmp_path / "out.docx", old, old + 1)
            assert [paragraphs(out, "w:ins"), paragraphs(out, "w:del")] == texts[old - 1 : old + 1]


def test_a_redline_needs_two_texts_and_a_word_file(library, tmp_path):
    with pytest.raises(ExportError, match=r"\.docx"):
        library.export_redline(tmp_path / "out.pdf", 1, 2)
    with pytest.raises(Exception, match="has not been read"):
        library.export_redline(tmp_path / "out.docx", 1, 5)


def test_the_command_compares_two_files_and_replaces_none(tmp_path, capsys):
    old, new, out = (tmp_path / name for name in ("old.txt", "new.txt", "out.docx"))
    old.write_text("\n\n".join(OLD), "utf-8")
    new.write_text("\n\n".join(NEW), "utf-8")
    command = parse(["redline", str(old), str(new), str(out)])
    assert run_command(command) == 0
    assert paragraphs(out, "w:del") == NEW
    assert run_command(command) == 2
    assert "exists already" in capsys.readouterr().err
