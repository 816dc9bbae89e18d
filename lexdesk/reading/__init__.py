"""Files to Documents."""

from lexdesk.core.document import Document
from lexdesk.core.options import ReadOptions
from lexdesk.reading.archives import load, unpack
from lexdesk.reading.assembly import assemble
from lexdesk.reading.opening import open_pdf
from lexdesk.reading.page_choice import complete_page
from lexdesk.reading.text_layer import text_layer

__all__ = ["load", "read", "unpack"]


def read(content: bytes, name: str, options: ReadOptions) -> Document:
    with open_pdf(content, name, options.password) as pdf:
        return assemble([complete_page(page, text_layer(page), options) for page in pdf])
