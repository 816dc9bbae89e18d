"""An email, whether saved as MIME (.eml, .mht) or by Outlook (.msg): its message and its attachments."""

import email.policy
import mimetypes
import re
from collections.abc import Iterator
from email.message import EmailMessage
from html import escape
from typing import Any, NamedTuple

from lexdesk.core.errors import UnreadableError
from lexdesk.reading.formats import OLD_OFFICE_SIGNATURE

_HEADERS = ("From", "To", "Cc", "Date", "Subject")
_SIGNATURES = ("pkcs7-signature", "pgp-signature")
_CONTENT_ID, _SHORT_NAME, _DISPLAY_NAME, _DISPLAY_TO, _RICH_BODY = 0x3712, 0x3704, 0x3001, 0x0E04, 0x1009
_FORWARDED = "__substg1.0_3701000D"
_OUTLOOK_HEADER, _FORWARDED_HEADER = 32, 24  # bytes before a message's properties


class Email(NamedTuple):
    html: str
    pictures: dict[str, bytes]  # that the message shows, by the address that it gives them
    attachments: list[tuple[str, bytes]]


def parse_email(content: bytes) -> Email:
    try:
        message = _from_outlook(content) if content.startswith(OLD_OFFICE_SIGNATURE) else _from_mime(content)
        return _parts_of(message)
    except UnreadableError:
        raise
    except Exception as error:  # both parsers are lazy, and a damaged file can raise anything
        raise UnreadableError("The email is damaged. Save it again from your mail program.") from error


def _from_mime(content: bytes) -> EmailMessage:
    return email.message_from_bytes(content.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=email.policy.default)


def _parts_of(message: EmailMessage) -> Email:
    if message.get_content_subtype() in ("pkcs7-mime", "x-pkcs7-mime", "encrypted"):
        raise UnreadableError("This email is encrypted or sealed. Open it, save its attachments, and add those.")
    if any("CloseBoundaryNotFound" in type(defect).__name__ for part in message.walk() for defect in part.defects):
        raise UnreadableError("The email is cut short, so attachments may be missing. Save it again.")
    leaves = list(_leaves(message))
    bodies = [part for part in leaves if _is_body(part)]
    html = "".join(map(_as_html, bodies))
    pictures, attachments = {}, []
    for part in leaves:
        if _is_body(part) or part.get_content_subtype().endswith(_SIGNATURES):
            continue
        address = f"cid:{part['Content-ID'].strip('<> ')}" if part["Content-ID"] else str(part["Content-Location"])
        if part.get_content_maintype() == "image" and address in html:
            pictures[address] = _bytes_of(part)
        # Otherwise it is a saved web page's style sheet or script.
        elif not part["Content-Location"] or part.is_attachment():
            attachments.append((_name_of(part), _bytes_of(part)))
    headers = "".join(f"<p><b>{name}:</b> {escape(message[name])}</p>" for name in _HEADERS if message[name])
    is_web_page = message["Snapshot-Content-Location"] is not None
    return Email(html if is_web_page else headers + html, pictures, attachments)


def _leaves(part: Any) -> Iterator[EmailMessage]:
    """A forwarded message stays whole. Of alternative bodies, the richest is taken."""
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        yield part
        return
    branches = [list(_leaves(inner)) for inner in part.get_payload()]
    with_bodies = [branch for branch in branches if any(map(_is_body, branch))]
    passed_over = with_bodies[:-1] if part.get_content_subtype() == "alternative" else []
    for branch in branches:
        yield from (leaf for leaf in branch if not (branch in passed_over and _is_body(leaf)))


def _is_body(part: EmailMessage) -> bool:
    return part.get_content_type() in ("text/plain", "text/html") and not (part.is_attachment() or part.get_filename())


def _as_html(part: EmailMessage) -> str:
    from lexdesk.reading.plain_text import decoded

    text = str(part.get_content()) if part.get_content_charset() else decoded(_bytes_of(part))
    if part.get_content_subtype() == "html":
        return re.sub(r"(?i)</(body|html)>", "", text)
    return f"<pre>{escape(text)}</pre>"


def _bytes_of(part: Any) -> bytes:
    return bytes(part.get_payload(0).as_bytes() if part.is_multipart() else part.get_payload(decode=True) or b"")


def _name_of(part: Any) -> str:
    name = part.get_filename()
    if part.get_content_type() == "message/rfc822":
        name = f"{(name or part.get_payload(0)['Subject'] or 'Message').removesuffix('.eml')}.eml"
    return re.sub(r"[/\\]", "-", name or f"Attachment{mimetypes.guess_extension(part.get_content_type()) or ''}")


def _from_outlook(content: bytes) -> EmailMessage:
    from olefile import OleFileIO
    from oxmsg.storage import Storage

    with OleFileIO(content) as compound_file:
        return _as_mime(Storage.from_ole(compound_file))


def _as_mime(storage: Any) -> EmailMessage:
    from oxmsg import Message
    from oxmsg.attachment import Attachment

    outlook, message = Message(storage), EmailMessage()
    recipients = outlook.properties.str_prop_value(_DISPLAY_TO)
    headers = {"From": outlook.sender, "To": recipients, "Date": outlook.sent_date, "Subject": outlook.subject}
    for name, given in headers.items():
        if given:
            message[name] = " ".join(given.strip("\0").split()) if isinstance(given, str) else given
    html = outlook.html_body
    message.set_content((html or outlook.body or "").rstrip("\0"), subtype="html" if html else "plain", cte="base64")
    if not (html or outlook.body) and outlook.properties.binary_prop_value(_RICH_BODY):
        message.set_content("<object></object>", subtype="html")  # so that it is marked as unread
    for index, inner in enumerate(storage.iter_attachment_storages()):
        attachment = Attachment(inner)
        text = attachment.properties.str_prop_value
        name = (attachment.file_name or text(_SHORT_NAME) or text(_DISPLAY_NAME) or "Attachment").strip("\0")
        forwarded = [held for held in inner.storages if held.name == _FORWARDED and held.streams]
        if forwarded and any(stream.name == "__properties_version1.0" for stream in forwarded[0].streams):
            message.add_attachment(_as_mime(_as_whole_message(forwarded[0])))
        elif outlook.message_class.rstrip("\0").endswith("MultipartSigned"):  # its one attachment is the real message
            message.add_attachment(attachment.file_bytes or b"", "application", "octet-stream", filename="Signed.eml")
        else:
            kind = (mimetypes.guess_type(name)[0] or "").startswith("image/") and "image"
            address = (text(_CONTENT_ID) or str(index)).strip("\0")
            data = attachment.file_bytes or b""
            message.add_attachment(data, kind or "application", "octet-stream", filename=name, cid=f"<{address}>")
    for depth, part in enumerate(part for part in message.walk() if part.get_content_maintype() == "multipart"):
        # Otherwise it is random, and the same file would give different bytes each time.
        part.set_boundary(f"=_part_{depth}_=")
    return message


def _as_whole_message(storage: Any) -> Any:
    """A forwarded message has a shorter header before its properties."""
    from oxmsg.storage import Storage, Stream

    padding = bytes(_OUTLOOK_HEADER - _FORWARDED_HEADER)
    streams = (
        Stream(stream.path, stream.bytes_[:_FORWARDED_HEADER] + padding + stream.bytes_[_FORWARDED_HEADER:])
        if stream.name == "__properties_version1.0"
        else stream
        for stream in storage.streams
    )
    return Storage(storage.path, tuple(streams), storage.storages)
