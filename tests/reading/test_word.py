from io import BytesIO

import docx
import pytest
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Inches

from lexdesk.core.document import CautionKind, Style
from lexdesk.core.errors import UnreadableError
from tests.support.pages import (
    LINES,
    TEXT,
    caution_kinds,
    clean_page,
    read_bytes,
    words_styled,
)


def elements(xml):
    return list(parse_xml(f"<w:body {nsdecls('w')}>{xml}</w:body>"))


def word_file(body="", numbering=""):
    document = docx.Document()
    document.element.body[:0] = elements(body)
    document.part.numbering_part.element[:] = elements(numbering)
    return document


def read_word(document):
    content = BytesIO()
    document.save(content)
    return read_bytes(content.getvalue(), "a.DOCX")


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(inner, layout=""):
    return f"<w:p><w:pPr>{layout}</w:pPr>{inner}</w:p>"


def item(text, depth, list_id=1, layout=""):
    numbered = f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list_id}"/></w:numPr>'
    return paragraph(run(text) if text else "", numbered + layout)


def level(depth, style, pattern, extra=""):
    rules = f'<w:start w:val="1"/><w:numFmt w:val="{style}"/>{extra}<w:lvlText w:val="{pattern}"/>'
    return f'<w:lvl w:ilvl="{depth}">{rules}</w:lvl>'


NUMBERING = (
    '<w:abstractNum w:abstractNumId="0">'
    + level(0, "upperRoman", "Article %1", '<w:pStyle w:val="Heading1"/>')
    + level(1, "decimalZero", "%1.%2", '<w:pStyle w:val="Heading2"/><w:isLgl/>')
    + level(2, "lowerLetter", "(%3)")
    + level(3, "lowerRoman", "(%4)")
    + '</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    + '<w:num w:numId="2"><w:abstractNumId w:val="0"/>'
    + '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num>'
)


def test_automatic_numbers_count_nest_and_restart():
    body = "".join(item("Text", depth) for depth in (0, 1, 2, 3, 3, 2, 1, 2, 0, 1)) + item("Text", 0, 2) * 2
    labels = read_word(word_file(body, NUMBERING)).text.replace(" Text", "").splitlines()
    assert labels == [
        *("Article I", "1.01", "(a)", "(i)", "(ii)", "(b)", "1.02", "(a)", "Article II", "2.01"),
        *("Article I", "Article II"),
    ]


def test_numbers_that_come_from_styles():
    document = word_file(numbering=NUMBERING)
    for depth, text in ((1, "Fees"), (2, "Invoices")):
        document.styles[f"Heading {depth}"].element.pPr.extend(elements('<w:numPr><w:numId w:val="1"/></w:numPr>'))
        document.add_heading(text, depth)
    assert read_word(document).text == "Article I Fees\n1.01 Invoices"


def test_deleted_clauses_and_section_breaks_take_no_number():
    deleted = item("", 0, layout="<w:rPr><w:del/></w:rPr>")
    body = item("", 0, layout="<w:sectPr/>") + item("Fees", 0) + deleted + item("Term", 0)
    assert read_word(word_file(body, NUMBERING)).text == "Article I Fees\nArticle II Term"


@pytest.mark.parametrize(
    "change",
    [
        f"<w:del><w:r><w:delText>30</w:delText></w:r></w:del><w:ins>{run('60')}</w:ins>",
        f"<w:moveFrom>{run('30')}</w:moveFrom><w:moveTo>{run('60')}</w:moveTo>",
        run("30", "<w:strike/>") + run("60"),
    ],
)
def test_tracked_changes_read_as_accepted(change):
    document = read_word(word_file(paragraph(run("Notice is ") + change + run(" days."))))
    assert (document.text, caution_kinds(document)) == ("Notice is 60 days.", [CautionKind.REDLINE])


def test_content_controls_links_and_fields_are_read_in_place():
    def boundary(kind):
        return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'

    field = f"{boundary('begin')}<w:r><w:instrText>REF a</w:instrText></w:r>{boundary('separate')}{run('4.2')}"
    control = f"<w:sdt><w:sdtPr/><w:sdtContent>{run('1 May')}</w:sdtContent></w:sdt>"
    inner = f"{run('From ')}{control}<w:hyperlink>{run(', see ')}</w:hyperlink>{field}{boundary('end')}"
    document = read_word(word_file(f"<w:sdt><w:sdtContent>{paragraph(inner)}</w:sdtContent></w:sdt>"))
    assert (document.text, document.cautions) == ("From 1 May, see 4.2", ())


def test_styles_are_kept_and_markup_stays_text():
    inner = run("Term. ", "<w:b/>") + run("Two ", '<w:u w:val="single"/>') + run("&lt;b&gt;years", "<w:i/>")
    document = read_word(word_file(paragraph(inner)))
    styled = [words_styled(document, style) for style in (Style.BOLD, Style.UNDERLINE, Style.ITALIC)]
    assert styled == [["Term."], ["Two"], ["<b>years"]]


def test_hidden_and_blacked_out_text_is_left_out():
    hidden = run("secret ", "<w:vanish/>") + run("white ", '<w:color w:val="FFFFFF"/>')
    document = read_word(word_file(paragraph(run("Fee ") + hidden + run("$900", '<w:highlight w:val="black"/>'))))
    assert (document.text, caution_kinds(document)) == ("Fee [redacted]", [CautionKind.REDACTED])


def test_a_table_is_read_cell_by_cell_even_over_several_pages():
    document = word_file()
    texts = ["Term", "Two years", " ".join(LINES[:4]), " ".join(LINES * 12), "Law", "Ontario"]
    table = document.add_table(3, 2)
    for index, text in enumerate(texts):
        table.cell(*divmod(index, 2)).text = text
    document = read_word(document)
    assert len(document.pages) > 1
    assert document.text.split() == " ".join(texts).split()
    assert document.text.startswith("Term Two years\n")


@pytest.mark.parametrize("size", [18, 20, 22, 24])
def test_text_goes_on_when_a_page_ends_between_paragraphs(size):
    texts = [f"{count}. " + " ".join(LINES[1:4] * (1 + count * count % 5)) for count in range(1, 70)]
    body = "".join(paragraph(run(text, f'<w:sz w:val="{size}"/>')) for text in texts)
    assert read_word(word_file(body)).text.split() == " ".join(texts).split()


def test_headers_and_footers_are_on_every_page_with_its_number():
    document = word_file()
    document.add_paragraph("First.")
    document.add_page_break()
    document.add_paragraph("Second.")
    document.sections[0].header.paragraphs[0].text = "Confidential"
    page, count = (f'<w:fldSimple w:instr=" {name} ">{run("9")}</w:fldSimple>' for name in ("PAGE", "NUMPAGES"))
    document.sections[0].footer.paragraphs[0]._p.extend(elements(page + run(" of ") + count))
    assert read_word(document).text == "Confidential\nFirst.\n1 of 2\nConfidential\nSecond.\n2 of 2"


def test_footnotes_follow_the_text_and_leave_numbers_alone():
    document = word_file(paragraph(run("Notice is 30") + '<w:r><w:footnoteReference w:id="2"/></w:r>' + run(" days.")))
    note = paragraph(run("Calendar days."))
    notes = f'<w:footnotes {nsdecls("w")}><w:footnote w:id="2">{note}</w:footnote></w:footnotes>'
    part = Part(PackURI("/word/footnotes.xml"), "application/xml", notes.encode(), document.part.package)
    document.part.relate_to(part, docx.opc.constants.RELATIONSHIP_TYPE.FOOTNOTES)
    assert read_word(document).text == "Notice is 30 days.\nCalendar days."


def test_a_text_box_follows_its_paragraph():
    box = f"<w:r><w:pict><w:txbxContent>{paragraph(run('In the box.'))}</w:txbxContent></w:pict></w:r>"
    assert read_word(word_file(paragraph(run("Before") + box + run(" after.")))).text == "Before after.\nIn the box."


def test_a_pasted_scan_is_read():
    document = word_file()
    document.add_picture(BytesIO(clean_page().get_pixmap(dpi=200).tobytes()), width=Inches(6))
    assert read_word(document).text == TEXT


def test_an_empty_document_is_refused():
    with pytest.raises(UnreadableError, match="empty"):
        read_word(word_file(paragraph("")))
