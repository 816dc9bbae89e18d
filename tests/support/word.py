"""Word files made from pieces of their XML."""

from html import escape
from io import BytesIO

import docx
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from tests.support.pages import read_bytes

_NAMESPACES = (
    f'{nsdecls("w", "r", "m", "a", "wp")} xmlns:v="urn:schemas-microsoft-com:vml" '
    'xmlns:o="urn:schemas-microsoft-com:office:office"'
)
_RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def elements(xml):
    return list(parse_xml(f"<w:body {_NAMESPACES}>{xml}</w:body>"))


def word_file(body="", numbering=""):
    document = docx.Document()
    document.element.body[:0] = elements(body)
    document.part.numbering_part.element[:] = elements(numbering)
    return document


def add_part(owner, name, content, kind, content_type="application/xml"):
    """The body refers to it by its kind."""
    part = Part(PackURI(name), content_type, content, owner.package)
    owner.rels.add_relationship(f"{_RELATIONSHIPS}/{kind}", part, kind)
    return part


def saved(document):
    content = BytesIO()
    document.save(content)
    return content.getvalue()


def read_word(document):
    return read_bytes(saved(document), "a.DOCX")


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(inner, layout=""):
    return f"<w:p><w:pPr>{layout}</w:pPr>{inner}</w:p>"


def field(instruction, result=""):
    begin, separate, end = (f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end"))
    stored = separate + run(result) if result else ""
    return f"{begin}<w:r><w:instrText>{escape(instruction)}</w:instrText></w:r>{stored}{end}"
