import io
from datetime import date

import docx
import pymupdf
import pytest
from docx.shared import Pt

from lexdesk.core.answer import Status
from lexdesk.core.outline import SectionKind
from lexdesk.core.signatures import Signing
from lexdesk.extraction.fields.signature_status import signature_status
from lexdesk.sections import outline
from tests.support.pages import LINES, new_page, read_bytes, read_drawn, write
from tests.support.scans import scan_of

BLANK = "____________________"
WITNESS = "IN WITNESS WHEREOF, the parties have signed this Agreement."


def blocks(document):
    return [(one.party, one.signing, one.signer, one.date) for one in outline(document).signatures]


def typed(*paragraphs):
    return read_bytes("\n\n".join([" ".join(LINES[:4]), *paragraphs]).encode(), "a.txt")


def status(document):
    answer = signature_status(document, outline(document))
    return answer.status, *answer.values


def side_by_side():
    page = write(pymupdf.open().new_page(width=560, height=360), [*LINES[:4], WITNESS], y=50)
    for x, party, name, day in (
        (72, "Birch Foods Ltd", "Ann Lee", "Date: 3 March 2025"),
        (310, "Orca, Inc.", "Bo Chan", "Date:"),
    ):
        write(page, [party, "", "", "By:", f"Name: {name}", "Title: Director", day], x=x, y=160)
        page.draw_line((x + 20, 206), (x + 180, 206), width=0.6)
    return page


def in_ink(page):
    for x in range(100, 180, 20):
        page.draw_bezier((x, 203), (x + 34, 170), (x - 12, 170), (x + 20, 203), color=(0, 0, 0.5), width=1.1)


def as_a_picture(page):
    sheet = new_page()
    in_ink(sheet)
    place = pymupdf.Rect(96, 174, 190, 205)
    page.insert_image(place, pixmap=sheet.get_pixmap(dpi=200, clip=place))


def with_a_stamp(page):
    page.insert_text((98, 180), "DocuSigned by:", fontsize=6)


def in_a_field(page):
    field = pymupdf.Widget()
    field.field_type, field.field_name, field.rect = (
        pymupdf.PDF_WIDGET_TYPE_SIGNATURE,
        "a",
        pymupdf.Rect(95, 180, 240, 206),
    )
    page.parent.xref_set_key(page.add_widget(field).xref, "V", "<</Type/Sig/ByteRange[0 9 20 9]/Contents<00>>>")


@pytest.mark.parametrize(
    ("sign", "is_scan", "signing"),
    [
        (in_ink, False, Signing.INK),
        (in_ink, True, Signing.INK),
        (as_a_picture, False, Signing.INK),
        (with_a_stamp, False, Signing.ELECTRONIC),
        (in_a_field, False, Signing.DIGITAL),
        (lambda page: write(page, ["/s/ Ann Lee"], x=98, y=204), False, Signing.CONFORMED),
    ],
)
def test_one_of_two_parties_has_signed(sign, is_scan, signing):
    sign(page := side_by_side())
    document = read_drawn(scan_of(page) if is_scan else page)
    assert blocks(document) == [
        ("Birch Foods Ltd", signing, "Ann Lee", date(2025, 3, 3)),
        ("Orca, Inc.", Signing.BLANK, "Bo Chan", None),
    ]
    answer = signature_status(document, outline(document))
    assert (answer.values, answer.details["not_signed"]) == (("Partly signed",), "Orca, Inc. (Bo Chan)")
    assert document.text_of(answer.evidence[0].spans).startswith("Orca, Inc. By:")


@pytest.mark.parametrize("is_scan", [False, True])
def test_blank_lines_are_unsigned(is_scan):
    page = side_by_side()
    assert status(read_drawn(scan_of(page) if is_scan else page)) == (Status.FOUND, "Unsigned")


@pytest.mark.parametrize(
    ("paragraphs", "expected"),
    [
        (["Landlord: /s/ Ann Lee", "Tenant: /s/ Bo Chan"], "Signed"),
        (["Landlord: /s/ Ann Lee", f"Tenant: {BLANK}"], "Partly signed"),
        (["For Birch Ltd", BLANK, "Ann Lee, Director", "For Orca LLC", BLANK, "Bo Chan, Member"], "Unsigned"),
        (["Birch Ltd", "By: /s/ Ann Lee", "Witness:", f"By: {BLANK}", "Orca LLC", "By: /s/ Bo Chan"], "Signed"),
        (["Birch Ltd", f"By: {BLANK}", "Approved as to form:", "/s/ Cy Roe", "Orca LLC", f"By: {BLANK}"], "Unsigned"),
        (["Birch LP", "By: Birch Partners LLC", "By: /s/ Ann Lee", "Orca LLC", "By: /s/ Bo Chan"], "Signed"),
        (["Buyer: /s/ Ann Lee", "Seller: /s/ Bo Chan", "\fEXHIBIT A", "Form of Order", f"By: {BLANK}"], "Signed"),
    ],
)
def test_whose_lines_count(paragraphs, expected):
    assert status(typed(*paragraphs)) == (Status.FOUND, expected)


def test_a_typed_name_is_doubtful_and_terms_without_blocks_have_no_status():
    assert status(typed("Birch Ltd", "By: Ann Lee", "Orca LLC", "By: /s/ Bo Chan")) == (Status.POSSIBLE, "Signed")
    assert status(typed(f"The fee is {BLANK} a month.")) == (Status.NOT_FOUND,)


def test_an_audit_page_is_no_part_of_the_contract_but_a_certificate_of_works_is():
    log = ["Signed by Ann Lee", "Date: 9 March 2025 10:15 UTC", "Viewed by Cy Roe", "Date: 2 June 2025 11:00 UTC"]
    works = ["The works were completed on the site.", "The Owner has signed for them."]
    for lines, is_audit in ((log, True), (works, False)):
        document = read_drawn(write(new_page(side_by_side().parent), ["Certificate of Completion", *lines]))
        found = outline(document)
        on_second = {
            one.kind is SectionKind.AUDIT for one in found.sections if document.page_at(one.spans[0].start) == 2
        }
        assert on_second == {is_audit}
        assert [one.date for one in found.signatures] == [date(2025, 3, 3), None]


def test_an_audit_page_that_says_all_have_signed_casts_doubt_on_a_blank_line_or_stands_in_for_blocks():
    log = ["Audit Trail", "Status: Completed", "Sent 9 March 2025 10:15 UTC", "Signed 9 March 2025 11:00 UTC"]
    assert status(read_drawn(write(new_page(side_by_side().parent), log))) == (Status.POSSIBLE, "Unsigned")
    assert status(read_drawn(write(new_page(write(new_page(), LINES).parent), log))) == (Status.FOUND, "Signed")


def test_space_left_under_a_party_is_a_place_to_sign():
    page = write(new_page(), [*LINES[:4], WITNESS])
    for x, party in ((72, "For Birch Foods Pvt Ltd"), (310, "For Orca Limited")):
        write(page, [party, "", "", "", "Authorised Signatory"], x=x, y=190)
    write(page, ["/s/ Ann Lee"], y=232)
    assert status(read_drawn(page)) == (Status.FOUND, "Partly signed")


def test_a_signature_pasted_into_a_word_file():
    sheet, file, word = new_page(), io.BytesIO(), docx.Document()
    in_ink(sheet)
    picture = sheet.get_pixmap(dpi=200, clip=(96, 174, 190, 205)).tobytes()
    for text in (WITNESS, "Birch Foods Ltd", "By: ", "Name: Ann Lee", "Orca LLC", f"By: {BLANK}", "Name: Bo Chan"):
        paragraph = word.add_paragraph(text)
        if text == "By: ":
            paragraph.add_run().add_picture(io.BytesIO(picture), width=Pt(94))
    word.save(file)
    found = blocks(read_bytes(file.getvalue(), "a.docx"))
    assert [one[:2] for one in found] == [("Birch Foods Ltd", Signing.INK), ("Orca LLC", Signing.BLANK)]


@pytest.mark.parametrize(
    ("lines", "signed"),
    [
        (["Alder: /s/ Ann Reed, Director", "Birch: By ______________ Its __________"], [True, False]),
        (["For the Landlord: /s/ Ann Reed", "Witness: /s/ Joe Fox", "Tenant: ...................."], [True, False]),
        (["Selling Party: ____________ Director", "Buying Party: ____________ Chairman"], [False, False]),
    ],
)
def test_signatures_typed_as_a_list(lines, signed):
    document = read_bytes("\n".join(["The parties agree to the terms above.", "", *lines]).encode(), "a.txt")
    assert [block.is_signed for block in outline(document).signatures] == signed
