"""Files that have no pages of their own, as parts to typeset."""

import zipfile
from io import BytesIO

from lexdesk.core.errors import UnreadableError
from lexdesk.reading import limits
from lexdesk.reading.formats import Format, format_of
from lexdesk.reading.typesetting.blocks import Draft


class Converter:
    """For one file and the documents embedded in it, which share its limits. Imports only what that file needs."""

    def __init__(self) -> None:
        self._text_size = self._depth = 0

    def draft(self, content: bytes, name: str) -> Draft:
        limits.ARCHIVE_NESTING.check(self._depth)
        self._depth += 1
        try:
            return self._converted(content, format_of(content, name))
        except RecursionError as error:
            raise UnreadableError("The file is damaged: its markup is nested too deeply. Save it as PDF.") from error
        finally:
            self._depth -= 1

    def _converted(self, content: bytes, kind: Format) -> Draft:
        self._count(content, kind)
        match kind:
            case Format.WORD:
                from lexdesk.reading.word import word_draft

                return word_draft(content, self.draft)
            case Format.OLD_WORD:
                from lexdesk.reading.word.old_format import as_docx

                docx, cautions = as_docx(content)
                draft = self._converted(docx, Format.WORD)
                return draft._replace(cautions=draft.cautions + cautions)
            case Format.TEXT | Format.MARKDOWN:
                from lexdesk.reading.plain_text import text_draft

                return text_draft(content, is_markdown=kind is Format.MARKDOWN)
            case Format.HTML | Format.RICH_TEXT | Format.OPEN_DOCUMENT | Format.EMAIL:
                from lexdesk.reading.markup import markup_draft

                return markup_draft(content, kind)
        raise UnreadableError("This is an archive, not one contract. Add it to list the files in it.")

    def _count(self, content: bytes, kind: Format) -> None:
        if kind in (Format.WORD, Format.OPEN_DOCUMENT):
            entries = zipfile.ZipFile(BytesIO(content)).infolist()
            limits.FILE_SIZE.check(sum(entry.file_size for entry in entries))
            self._text_size += sum(entry.file_size for entry in entries if entry.filename.endswith(".xml"))
        elif kind is not Format.EMAIL or self._depth > 1:  # an email is mostly its attachments
            self._text_size += len(content)
        limits.MARKUP_SIZE.check(self._text_size)
