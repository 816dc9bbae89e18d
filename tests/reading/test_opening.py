import pymupdf
import pytest

from lexdesk.core.errors import LockedError, UnreadableError
from lexdesk.reading import limits
from tests.support.pages import (
    TEXT,
    clean_pdf,
    new_page,
    read_bytes,
    read_drawn,
    write,
)

OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (b"", "a.pdf", "empty"),
        (b"<!DOCTYPE html><html><body>Sign in</body></html>", "a.pdf", "web page"),
        (b"Just some words", "a.pdf", "not a PDF"),
        (b"%PDF-1.7\n" + bytes(range(256)), "a.pdf", "damaged"),
        (b"%PDF-1.7\nrubbish\n%%EOF", "a.pdf", "damaged"),
        (OLD_OFFICE, "a.DOC", "damaged"),
        (OLD_OFFICE, "a.xls", "spreadsheet"),
        (b"{\\rtf1 {words}", "a.rtf", "cut short"),
        (b"<script>show()</script>", "a.html", "no text"),
        (b"Content-Type: application/pkcs7-mime\n\nAAAA", "a.eml", "encrypted"),
        (b"PK\3\4 cut short", "a.docx", "Word file is damaged"),
        (b"\x89PNG cut short", "a.png", "image is damaged"),
        (b"\0\1\2", "a.xyz", "LexDesk reads"),
    ],
)
def test_unreadable_files_name_their_cause(content, name, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_bytes(content, name)


@pytest.mark.parametrize("name", ["A.PDF", "договор 合同.Pdf", "no extension", "misnamed.docx"])
def test_the_name_does_not_matter(name):
    assert read_bytes(clean_pdf().tobytes(), name).text == TEXT


@pytest.mark.parametrize("share", [0.1, 0.5, 0.8])
def test_a_truncated_file_never_looks_whole(share):
    content = clean_pdf(5).tobytes()
    with pytest.raises(UnreadableError, match="cut short"):
        read_bytes(content[: int(len(content) * share)])


@pytest.mark.parametrize(
    "harm",
    [lambda pdf: b"\r\n" * 20 + pdf, lambda pdf: pdf + bytes(3000), lambda pdf: pdf[: pdf.rindex(b"startxref")]],
)
def test_harmless_damage_is_mended(harm):
    document = read_bytes(harm(clean_pdf().tobytes()))
    assert (document.text, document.unread_pages) == (TEXT, ())


@pytest.mark.parametrize("lost", ["page", "stream", "data"])
def test_a_page_lost_from_the_middle_is_unread(lost):
    pdf = clean_pdf(3)
    pdf[1].clean_contents()
    xref = pdf[1].xref if lost == "page" else pdf[1].get_contents()[0]
    content = pdf.tobytes(deflate=True)
    start = content.index(b"\n%d 0 obj" % xref) + 1
    end = content.index(b"endobj", start)
    start, end = (content.index(b"stream", start) + 60, end - 40) if lost == "data" else (start, end)
    unread = read_bytes(content[:start] + b"\xff" * (end - start) + content[end:]).unread_pages
    assert unread[0] == 2


def test_a_locked_file_needs_its_password():
    content = clean_pdf().tobytes(encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="sésame", owner_pw="owner")
    with pytest.raises(LockedError, match="locked"):
        read_bytes(content)
    with pytest.raises(LockedError, match="does not open"):
        read_bytes(content, password="guess")
    assert read_bytes(content, password="sésame").text == TEXT


def test_a_copy_protected_file_is_read():
    content = clean_pdf().tobytes(encryption=pymupdf.PDF_ENCRYPT_AES_128, owner_pw="owner", permissions=0)
    assert read_bytes(content).text == TEXT


def test_a_form_that_only_says_please_wait_is_refused():
    page = write(new_page(), ["Please wait...", "Your viewer may not be able to show this kind of document."])
    with pytest.raises(UnreadableError, match="print it to PDF"):
        read_drawn(page)


def test_a_file_of_blank_pages_is_not_a_contract_without_clauses():
    with pytest.raises(UnreadableError, match="blank"):
        read_drawn(new_page())


def test_too_many_pages_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "PAGES", limits.PAGES._replace(most=2))
    assert len(read_bytes(clean_pdf(2).tobytes()).pages) == 2
    with pytest.raises(UnreadableError, match="limit of 2 pages"):
        read_bytes(clean_pdf(3).tobytes())
