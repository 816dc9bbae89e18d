from io import BytesIO
from pathlib import Path

import pytest
from docx.oxml.ns import nsdecls
from docx.shared import Inches

from lexdesk.core.document import CautionKind, Style
from lexdesk.core.errors import UnreadableError
from tests.support.pages import LINES, TEXT, caution_kinds, clean_page, read_bytes, words_styled
from tests.support.word import add_part, elements, field, paragraph, read_word, run, saved, word_file


def item(text, depth, list_id=1, layout="", more=""):
    numbered = f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list_id}"/></w:numPr>'
    return paragraph((run(text) if text else "") + more, numbered + layout)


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
    control = f"<w:sdt><w:sdtPr/><w:sdtContent>{run('1 May')}</w:sdtContent></w:sdt>"
    inner = f"{run('From ')}{control}<w:hyperlink>{run(', see ')}</w:hyperlink>{field('REF a', '4.2')}"
    document = read_word(word_file(f"<w:sdt><w:sdtContent>{paragraph(inner)}</w:sdtContent></w:sdt>"))
    assert (document.text, document.cautions) == ("From 1 May, see 4.2", ())


def test_styles_are_kept_and_markup_stays_text():
    inner = run("Term. ", "<w:b/>") + run("Two ", '<w:u w:val="single"/>') + run("&lt;b&gt;years", "<w:i/>")
    document = read_word(word_file(paragraph(inner)))
    styled = [words_styled(document, style) for style in (Style.BOLD, Style.UNDERLINE, Style.ITALIC)]
    assert styled == [["Term."], ["Two"], ["<b>years"]]


def test_a_typed_tick_is_not_taken_for_lost_text():
    document = read_word(word_file(paragraph(run("[ x ] Monthly")) + paragraph(run("[ ] Yearly"))))
    assert (document.text, document.is_partly_read) == ("☒ Monthly\n☐ Yearly", False)


def test_handwriting_in_ink_makes_the_contract_partly_read():
    assert read_word(word_file(paragraph(run("Fee") + '<w:r><w:contentPart r:id="ink"/></w:r>'))).is_partly_read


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
    add_part(document.part, "/word/footnotes.xml", notes.encode(), "footnotes")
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


def test_number_fields_count_with_the_list():
    body = item("General. ", 0) + item("Fees ", 1, more=field("LISTNUM") + run(" Due")) + item("Tax", 2)
    body += "".join(
        paragraph(field(code) + run(" Text")) for code in ("AUTONUM", "AUTONUM", r"LISTNUM LegalDefault \l 2 \s 4")
    )
    assert read_word(word_file(body, NUMBERING)).text.splitlines() == [
        *("Article I General.", "1.01 Fees (a) Due", "(b) Tax", "1. Text", "2. Text", "1.4. Text")
    ]


@pytest.mark.parametrize(
    ("kind", "data", "expected"),
    [
        ("<w:text/>", "Texas", "Texas"),
        ("<w:text/>", "", "________"),
        ('<w:dropDownList><w:listItem w:displayText="Ohio" w:value="OH"/></w:dropDownList>', "OH", "Ohio"),
        ('<w:date w:fullDate="2024-01-01T00:00:00Z"/>', "2025-03-01T00:00:00Z", "2025-03-01"),
        ('<w:date w:fullDate="2025-03-01T00:00:00Z"/>', "2025-03-01T00:00:00Z", "as saved"),
    ],
)
def test_a_bound_control_shows_its_data(kind, data, expected):
    binding = (
        """<w:dataBinding w:prefixMappings="xmlns:d='urn:deal'" w:xpath="/d:deal[1]/d:a[1]" w:storeItemID="{A}"/>"""
    )
    content = f"<w:sdtContent>{run('as ')}{run('saved')}</w:sdtContent>"
    document = word_file(paragraph(f"<w:sdt><w:sdtPr>{binding}{kind}</w:sdtPr>{content}</w:sdt>"))
    store = add_part(document.part, "/deal.xml", f'<deal xmlns="urn:deal"><a>{data}</a></deal>'.encode(), "customXml")
    identity = (
        b'<d:datastoreItem xmlns:d="http://schemas.openxmlformats.org/officeDocument/2006/customXml" d:itemID="{a}"/>'
    )
    add_part(store, "/dealProps.xml", identity, "customXmlProps")
    assert read_word(document).text == expected


def math(name, *inner):
    return f"<m:{name}>{''.join(x if x.startswith('<') else math('r', f'<m:t>{x}</m:t>') for x in inner)}</m:{name}>"


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        (math("oMath", "2", math("f", math("num", "3"), math("den", "4"))), "2 3/4"),
        (math("oMath", math("f", math("num", "A+B"), math("den", "12"))), "(A+B)/12"),
        (math("oMath", math("sSup", math("e", math("d", math("e", "1+r"))), math("sup", "3"))), "(1+r)^3"),
        (run("2") + field(r"EQ \f(3,4)"), "2 3/4"),
    ],
)
def test_the_figures_of_an_equation_are_kept_apart(formula, expected):
    document = read_word(word_file(paragraph(run("Rate ") + formula + run("%"))))
    assert (document.text, document.cautions) == (f"Rate {expected}%", ())


BLACK = '<w:color w:val="000000"/>'
SHADED = '<w:shd w:val="clear" w:fill="000000"/>'


def in_cell(inner, look):
    return f"<w:tbl><w:tr><w:tc><w:tcPr>{look}</w:tcPr>{inner}</w:tc></w:tr></w:tbl>"


@pytest.mark.parametrize(
    "body",
    [
        paragraph(run("Top ", BLACK) + run("secret", BLACK), SHADED),
        paragraph(run("secret", '<w:color w:val="1A1A1A"/><w:highlight w:val="black"/>')),
        paragraph(run("secret", f'{BLACK}<w:shd w:val="solid" w:color="auto" w:fill="auto"/>')),
        paragraph(run("secret", f'{BLACK}<w:shd w:val="pct95" w:color="000000" w:fill="FFFFFF"/>')),
        paragraph(run("secret", '<w:color w:val="FF0000"/><w:highlight w:val="red"/>')),
        in_cell(paragraph(run("secret", BLACK)), SHADED),
        f"<w:tbl><w:tr><w:tblPrEx>{SHADED}</w:tblPrEx><w:tc>{paragraph(run('secret', BLACK))}</w:tc></w:tr></w:tbl>",
        paragraph(
            '<w:r><w:pict><v:shape fillcolor="black [3213]"><v:textbox><w:txbxContent>'
            f"{paragraph(run('secret', BLACK))}</w:txbxContent></v:textbox></v:shape></w:pict></w:r>"
        ),
        paragraph(
            run("secret")
            + '<w:r><w:pict><v:roundrect fillcolor="#000" style="position:absolute;width:90pt;height:14pt"/>'
            "</w:pict></w:r>"
        ),
        paragraph(
            run("secret")
            + '<w:r><w:pict><v:rect style="position:absolute;width:90pt;height:14pt" fillcolor="black"/></w:pict></w:r>'
        ),
    ],
)
def test_no_way_of_blacking_out_leaks(body):
    document = read_word(word_file(body))
    assert (document.text.splitlines()[0], caution_kinds(document)[0]) == ("[redacted]", CautionKind.REDACTED)
    assert "secret" not in document.text


@pytest.mark.parametrize("look", ["", '<w:color w:val="FFFFFF"/>'])
def test_a_heading_on_a_black_ground_is_kept(look):
    document = read_word(
        word_file(in_cell(paragraph(run("Fees", look)), SHADED) + paragraph(run("Term", look), SHADED))
    )
    assert (document.text, document.cautions) == ("Fees\nTerm", ())


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.html", b"<ol start=4><li>Ohio law governs.</ol>"),
        ("a.rtf", rb"{\rtf1 4. Ohio law governs.}"),
        ("a.mht", b"MIME-Version: 1.0\nContent-Type: text/html\n\n<p>4. Ohio law governs."),
        ("a.docx", saved(word_file(paragraph(run("4. Ohio law governs."))))),
    ],
    ids=lambda given: given if isinstance(given, str) else "",
)
def test_an_embedded_document_is_read_in_its_place(name, content):
    document = word_file(paragraph(run("Before")) + '<w:altChunk r:id="aFChunk"/>' + paragraph(run("After")))
    add_part(document.part, f"/word/{name}", content, "aFChunk", "application/octet-stream")
    assert read_word(document).text == "Before\n4. Ohio law governs.\nAfter"


def test_an_old_word_file_is_read_as_a_new_one_is():
    document = read_bytes(Path(__file__).with_name("files").joinpath("redline.doc").read_bytes(), "a.doc")
    assert document.text == "Confidential\nArticle I Notice is 60 days, at [redacted]."
    assert caution_kinds(document) == [CautionKind.REDLINE, CautionKind.REDACTED]
