"""Word's old .doc format, converted so that it is read as a DOCX file is."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

import doc2docx
from doc2docx.errors import EncryptedDocumentError

from lexdesk.core.document import Caution
from lexdesk.core.errors import UnreadableError
from lexdesk.reading.cautions import unread

# The codes by which the converter reports something that it left out.
_LEFT_OUT = {
    "A text box": "TEXTBOX.*(MALFORMED|DEFERRED|OMITTED|MISSING)",
    "A picture": "PICTURE.*(DEFERRED|MALFORMED|MISSING|INVALID)",
    "An embedded object": "OLE_OBJECT",
    "Some of the text": "NOTE_REFERENCE_DEFERRED|(HEADER_FOOTER|NUMBERING)_TABLE_MALFORMED|UNTERMINATED_FIELD",
}


def as_docx(content: bytes) -> tuple[bytes, tuple[Caution, ...]]:
    with TemporaryDirectory(prefix="lexdesk-") as folder:  # the converter takes only paths
        original = Path(folder, "contract.doc")
        original.write_bytes(content)
        try:
            result = doc2docx.convert(original)
        except EncryptedDocumentError as error:
            raise UnreadableError("This Word file has a password. Save it from Word as PDF, and add that.") from error
        except Exception as error:  # a damaged file can raise anything
            raise UnreadableError(
                "This old Word file is damaged, or older than Word 97. Save it as PDF or DOCX, and add that."
            ) from error
        codes = "\n".join(diagnostic.code for diagnostic in result.report.diagnostics)
        cautions = tuple(unread(what) for what, pattern in _LEFT_OUT.items() if re.search(pattern, codes))
        return result.output_path.read_bytes(), cautions
