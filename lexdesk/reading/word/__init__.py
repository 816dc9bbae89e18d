"""Word files as pages. They follow the document's wording, numbering and indents, not its exact look."""

import zipfile
import zlib
from collections.abc import Callable
from io import BytesIO

from docx.opc.package import OpcPackage

from lexdesk.core.errors import UnreadableError
from lexdesk.reading.typesetting.blocks import Draft
from lexdesk.reading.word.body import Body


def word_draft(content: bytes, convert: Callable[[bytes, str], Draft]) -> Draft:
    """`convert` takes the bytes and name of a document that is embedded in this one."""
    try:
        body = Body(OpcPackage.open(BytesIO(content)).main_document_part, convert)
        parts = body.parts()
        if not any(part.blocks for part in parts):
            raise UnreadableError("The Word file is empty: it has no text. Check that it was saved.")
        return Draft(parts, body.cautions)
    except (KeyError, SyntaxError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise UnreadableError("The Word file is damaged, or in the Strict format. Save it again from Word.") from error
