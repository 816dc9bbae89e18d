"""A document's outline: its paragraphs, how they nest, and its headers and footers."""

from lexdesk.core.document import Document
from lexdesk.core.outline import Outline
from lexdesk.sections.outlining import assemble
from lexdesk.sections.tagging import shipped_tagger


def outline(document: Document) -> Outline:
    return assemble(document, shipped_tagger().tag(document)) if document.lines else Outline(())
