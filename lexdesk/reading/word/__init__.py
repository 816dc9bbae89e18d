"""Word files as pages. They follow the document's wording, numbering and indents, not its exact look."""

import zipfile
import zlib
from io import BytesIO

from docx.opc.package import OpcPackage

from lexdesk.core.errors import UnreadableError
from lexdesk.reading import limits
from lexdesk.reading.integrity import PDF_ERRORS
from lexdesk.reading.typesetting import Typeset, typeset
from lexdesk.reading.word.body import Body


def word_pages(content: bytes) -> Typeset:
    entries = zipfile.ZipFile(BytesIO(content)).infolist()
    limits.FILE_SIZE.check(sum(entry.file_size for entry in entries))
    limits.WORD_TEXT_SIZE.check(sum(entry.file_size for entry in entries if entry.filename.endswith(".xml")))
    try:
        body = Body(OpcPackage.open(BytesIO(content)).main_document_part)
        parts = body.parts()
        if not any(part.blocks for part in parts):
            raise UnreadableError("The Word file is empty: it has no text.")
        pages = typeset(parts)
        return pages._replace(cautions=body.cautions + pages.cautions)
    except (KeyError, SyntaxError, zipfile.BadZipFile, zlib.error, EOFError, *PDF_ERRORS) as error:
        raise UnreadableError("The Word file is damaged, or in the Strict format. Save it again from Word.") from error
