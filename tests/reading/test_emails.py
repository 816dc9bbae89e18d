from email.message import EmailMessage
from pathlib import Path

import pytest

from lexdesk.core.errors import UnreadableError
from lexdesk.reading import load, unpack
from tests.support.pages import LINES, clean_page, clean_pdf, read_bytes

PDF = clean_pdf().tobytes()


def message(subject, text):
    made = EmailMessage()
    made["From"], made["Subject"] = "legal@example.com", subject
    made.set_content(text)
    return made


def test_attachments_are_listed_through_forwarded_emails(tmp_path):
    inner, outer = message("Order 4/2025", "See the order."), message("Fwd", "Below.")
    inner.add_attachment(PDF, "application", "pdf", filename="Bestellung ü.pdf")
    outer.add_attachment(inner)
    outer.add_attachment(PDF, "application", "pdf", disposition="inline")
    outer.add_attachment(b"sealed", "application", "pkcs7-signature", filename="smime.p7s")
    (tmp_path / "a.eml").write_bytes(outer.as_bytes())
    found = dict(unpack(tmp_path / "a.eml"))
    assert [source.members for source in found] == [
        *((), ("Order 4-2025.eml",), ("Order 4-2025.eml", "Bestellung ü.pdf"), ("Attachment.pdf",))
    ]
    assert [load(source) for source in found] == list(found.values())
    assert list(found.values())[2:] == [PDF, PDF]


def test_the_message_is_read_once_with_the_pictures_that_it_shows(tmp_path):
    mail = message("Terms", "We agree.")
    mail.add_alternative('<p>We agree.</p><img src="cid:clause">', subtype="html")
    picture = clean_page().get_pixmap(dpi=200, clip=(66, 87, 350, 119)).tobytes()
    mail.get_payload(1).add_related(picture, "image", "png", cid="<clause>")
    (tmp_path / "a.eml").write_bytes(mail.as_bytes())
    [(_, content)] = unpack(tmp_path / "a.eml")
    lines = read_bytes(content, "a.eml").text.splitlines()
    assert lines == ["From: legal@example.com", "Subject: Terms", "We agree.", *LINES[:2]]


def test_an_outlook_message_gives_the_same_bytes_each_time():
    path = Path(__file__).with_name("files") / "forwarded.msg"
    found = {source.members: content for source, content in unpack(path)}
    assert list(found) == [(), ("order.txt",), ("Terms.eml",), ("Terms.eml", "terms.txt")]
    assert (found["order.txt",], found["Terms.eml", "terms.txt"]) == (b"The order.", b"The terms.")
    assert read_bytes(found[()], "a.msg").text.endswith("Subject: Signed copies\nBoth are attached.")
    assert [content for _, content in unpack(path)] == list(found.values())


def test_an_email_that_is_cut_short_is_refused():
    mail = message("Terms", "Attached.")
    mail.add_attachment(PDF, "application", "pdf", filename="a.pdf")
    with pytest.raises(UnreadableError, match="cut short"):
        read_bytes(mail.as_bytes()[:-300], "a.eml")
