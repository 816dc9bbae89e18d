"""Web pages, and the formats that are read by way of HTML. Nothing is fetched, and no script is run."""

from lexdesk.reading.emails import parse_email
from lexdesk.reading.formats import Format
from lexdesk.reading.markup.open_document import open_document_html
from lexdesk.reading.markup.rich_text import rich_text_html
from lexdesk.reading.markup.web_page import WebPage, web_draft
from lexdesk.reading.plain_text import decoded
from lexdesk.reading.typesetting.blocks import Draft


def markup_draft(content: bytes, kind: Format) -> Draft:
    match kind:
        case Format.RICH_TEXT:
            return web_draft(rich_text_html(content))
        case Format.OPEN_DOCUMENT:
            return web_draft(open_document_html(content))
        case Format.EMAIL:
            message = parse_email(content)
            return web_draft(WebPage(message.html, message.pictures))
    return web_draft(WebPage(decoded(content)))
