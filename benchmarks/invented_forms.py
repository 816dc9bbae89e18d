"""Order forms and signature pages in many layouts, set from HTML, each with its right answers."""

import io
from dataclasses import dataclass, field
from datetime import date, timedelta
from random import Random
from typing import NamedTuple

import pymupdf
from dateutil.relativedelta import relativedelta

SUPPLIERS = ("Marlpit Analytics, Inc.", "Tessaly Cloud Ltd", "Hollowmere Systems LLC", "Quenby Freight GmbH")
CUSTOMERS = ("Ashgrove Clinics LLC", "Norbury Tiles Limited", "Pellham Foods Corporation", "Wexcombe Hotels plc")
PEOPLE = ("Imogen Hartley", "Tomas Reyes", "Priya Nair", "Declan Moore", "Helga Brandt", "Samuel Osei")
ROLES = (("Supplier", "Customer"), ("Vendor", "Client"), ("Licensor", "Licensee"), ("Provider", "Subscriber"))
BORDERS = ("border: 0.6pt solid black", "border: none", "border-bottom: 0.6pt solid #555", "border: 0.8pt solid #888")
PROSE = (
    "<p>The services are supplied with reasonable skill and care, as the standard terms describe. Each party shall "
    "keep the other's information confidential, and shall use it only for the purposes of this contract.</p>"
)
BOX = "QQ"  # holds the place of a tick box, as "ZZ" and a number do that of a signature


class Signer(NamedTuple):
    party: str
    is_signed: bool
    name: str
    day: date | None


@dataclass
class Form:
    pdf: bytes = b""
    cells: list[tuple[str, str]] = field(default_factory=list)
    options: list[tuple[str, bool]] = field(default_factory=list)
    signers: list[Signer] = field(default_factory=list)
    fields: dict[str, tuple[str, ...]] = field(default_factory=dict)


def order_form(random: Random, layout: int) -> Form:
    form, choice = Form(), random.choice
    parties, roles = (choice(SUPPLIERS), choice(CUSTOMERS)), choice(ROLES)
    start, months = date(2025, 1, 13) + timedelta(random.randrange(500)), choice((12, 24, 36))
    end, notice, due = start + relativedelta(months=months, days=-1), choice((30, 60, 90)), choice((14, 30, 45))
    law, renews = choice(("Oregon", "Ontario", "England and Wales", "Victoria")), random.random() < 0.6
    style = choice(("{0.day} {0:%B %Y}", "{0:%B} {0.day}, {0.year}", "{0:%Y-%m-%d}"))
    form.cells = [
        *zip(roles, parties, strict=True),
        (choice(("Effective Date", "Subscription start date", "Commencement")), style.format(start)),
        (choice(("Expiry date", "End of the initial subscription term", "Contract End")), style.format(end)),
        (choice(("Payment terms", "Invoices due")), choice((f"Net {due}", f"{due} days from the date of the invoice"))),
        (choice(("Governing Law", "Applicable law")), law),
        (choice(("Purchase order", "Our reference")), f"PO-{random.randrange(10000, 99999)}"),
        (choice(("Support", "Service hours")), "Weekdays from eight to six, by telephone and through the help desk"),
    ]
    renewal = f"This order renews automatically for 12 months at a time unless either party gives {notice} days' notice"
    form.options = [(renewal, renews), ("This order ends on its last day and does not renew", not renews)]
    random.shuffle(form.options)
    border = BORDERS[(layout + layout // 4) % 4]
    terms = _terms(form.cells, layout % 4, random)
    prices = _prices(form, random) if layout % 3 else ""
    options = "".join(f"<p>{BOX} &#160; {text}.</p>" for text, _ in form.options)
    html = (
        f"<h2>{choice(('Order Form', 'SUBSCRIPTION ORDER'))}</h2>{terms}<p><b>Renewal</b></p>{options}{prices}{PROSE}"
    )
    pdf = _set(
        html, f"td {{{border}; padding: {choice((3, 5))}pt; vertical-align: {choice(('top', 'middle'))}}}", random
    )
    _draw_boxes(pdf, [is_ticked for _, is_ticked in form.options], random)
    form.pdf = pdf.tobytes()
    form.fields = {
        "parties": parties,
        "effective_date": (start.isoformat(),),
        "expiration_date": (end.isoformat(),),
        "governing_law": (law,),
        "payment_terms": (f"P{due}D",),
        "renewal_term": ("P12M",) * renews,
        "notice_period_to_terminate_renewal": (f"P{notice}D",) * renews,
    }
    return form


def _terms(cells: list[tuple[str, str]], layout: int, random: Random) -> str:
    """One pair in a row, two in a row, labels in a row over their values, or a caption in each box."""
    look = random.choice(("<b>{}</b>", "<b>{}:</b>", "{}:", "{}") if layout < 2 else ("<b>{}</b>",))
    pairs = [(look.format(label), value) for label, value in cells]
    if layout < 2:
        step = layout + 1
        rows = [[text for pair in pairs[at : at + step] for text in pair] for at in range(0, len(pairs), step)]
        return _table(rows, (130, 300) if layout == 0 else (90, 130, 90, 130))
    if layout == 2:
        return _table([list(row) for at in (0, 4) for row in zip(*pairs[at : at + 4], strict=True)], (110,) * 4)
    boxes = [f"<small>{label}</small><br>{value}" for label, value in pairs]
    return _table([boxes[at : at + 2] for at in range(0, len(boxes), 2)], (220, 220))


def _prices(form: Form, random: Random) -> str:
    headings = [
        random.choice(("Product", "Description", "Service")),
        "Quantity",
        random.choice(("Fee", "Yearly price")),
    ]
    items = random.sample(
        ("Platform licence", "Premium support with a named engineer", "Archive storage", "Training"), 3
    )
    rows = [[item, str(random.randrange(10, 400)), f"${random.randrange(1000, 90000):,}.00"] for item in items]
    form.cells += [(f"{row[0]}, {headings[at]}", row[at]) for row in rows for at in (1, 2)]
    return "<p><b>Charges</b></p>" + _table([[f"<b>{one}</b>" for one in headings], *rows], (160, 90, 110))


def signature_page(random: Random, layout: int) -> Form:
    form, choice = Form(), random.choice
    parties, roles = (choice(SUPPLIERS), choice(CUSTOMERS)), choice(ROLES)
    signed = choice(((True, True), (True, True), (True, False), (False, True), (False, False)))
    line, blocks = "_" * 26, []
    for at, (party, name) in enumerate(zip(parties, random.sample(PEOPLE, 2), strict=True)):
        day = date(2025, 2, 13) + timedelta(random.randrange(12)) if signed[at] else None
        form.signers.append(Signer(party, signed[at], name, day))
        dated, here, title = f"{day:%B %d, %Y}" if day else "_" * 16, f"ZZ{at}{line}", choice(("Director", "CFO"))
        blocks.append(
            (
                f"<b>{party}</b><br><br><br>By: {here}<br>Name: {name}<br>Title: {title}<br>Date: {dated}",
                f"Signed for and on behalf of {party}<br><br><br>{here}<br>{name}, {title}<br>Dated: {dated}",
                f"{roles[at].upper()}: {party}<br><br>Print name: {name}<br><br><br>Signature: {here}<br>Date: {dated}",
                f"<b>{party.upper()}</b><br><br><br>{here}<br><small>Authorised signature</small><br>{name}<br>{dated}",
            )[layout % 4]
        )
    witness = f"<p>In the presence of:<br><br><br>{line}<br>Witness</p>" * (random.random() < 0.3)
    signing = _table([blocks], (225, 225)) if layout // 4 % 2 else "".join(f"<p>{block}</p><br>" for block in blocks)
    html = (
        f"<h2>Services Agreement</h2><p>This agreement is between {parties[0]} (the {roles[0]}) and {parties[1]} "
        f"(the {roles[1]}).</p>{PROSE}<p>{choice(('Agreed by the parties:', 'The parties have signed below.'))}</p>"
    )
    pdf = _set(html + signing + witness, f"td {{{choice(BORDERS[:2])}; padding: 6pt; vertical-align: top}}", random)
    for at, signer in enumerate(form.signers):
        [(page, place)] = _take_out(pdf, f"ZZ{at}")
        if signer.is_signed:
            _sign(page, place, signer.name, random)
    form.pdf = pdf.tobytes()
    form.fields = {"signature_status": (("Unsigned", "Partly signed", "Signed")[sum(signed)],)}
    return form


def _sign(page: pymupdf.Page, place: pymupdf.Rect, name: str, random: Random) -> None:
    x, y, way = place.x0 + 22, place.y1 - 4, random.choice(("ink", "ink", "conformed", "stamp"))
    if way == "conformed":
        page.insert_text((x, y - 1), f"/s/ {name}", fontsize=10)
    elif way == "stamp":
        page.insert_text((x, y - 19), "DocuSigned by:", fontsize=6)
        page.insert_text((x, y - 2), name, fontname="tiit", fontsize=15, color=(0.1, 0.1, 0.4))
    for _ in range(random.randrange(4, 9) if way == "ink" else 0):
        step, loop = random.uniform(8, 16), lambda x=x: (x + random.uniform(-10, 26), y + random.uniform(-34, 10))
        page.draw_bezier(
            (x, y - 3), loop(), loop(), (x + step, y - 3), color=(0, 0.1, 0.5), width=random.uniform(0.6, 1.3)
        )
        x += step


def _draw_boxes(pdf: pymupdf.Document, ticks: list[bool], random: Random) -> None:
    side, is_crossed = random.choice((8, 9.5, 11)), random.random() < 0.5
    for (page, place), is_ticked in zip(_take_out(pdf, BOX), ticks, strict=True):
        box = pymupdf.Rect(place.x0, place.y1 - 2 - side, place.x0 + side, place.y1 - 2)
        page.draw_rect(box, width=0.7)
        tick = [(box.x0 + 1.5, box.y0 + side / 2), (box.x0 + side / 2, box.y1 - 1.5), (box.x1 + 1, box.y0 - 2)]
        for stroke in ([[box.tl, box.br], [box.bl, box.tr]] if is_crossed else [tick]) if is_ticked else []:
            page.draw_polyline(stroke, width=0.9)


def _take_out(pdf: pymupdf.Document, text: str) -> list[tuple[pymupdf.Page, pymupdf.Rect]]:
    found = [(page, place) for page in pdf.pages() for place in page.search_for(text)]
    for page, place in found:
        page.add_redact_annot(place + pymupdf.Rect(1, 4, -1, -4), fill=False)
        page.apply_redactions(graphics=pymupdf.mupdf.PDF_REDACT_LINE_ART_NONE)
    return found


def _table(rows: list[list[str]], widths: tuple[int, ...]) -> str:
    cells = (
        "".join(f'<td style="width: {wide}pt">{text}</td>' for text, wide in zip(row, widths, strict=True))
        for row in rows
    )
    return f'<table style="border-collapse: collapse">{"".join(f"<tr>{row}</tr>" for row in cells)}</table>'


def _set(html: str, css: str, random: Random) -> pymupdf.Document:
    body = (
        f"body {{font-family: {random.choice(('serif', 'sans-serif'))}; font-size: {random.choice((9.5, 10, 11))}pt}}"
    )
    story, file, sheet = (
        pymupdf.Story(html, body + css),
        io.BytesIO(),
        pymupdf.paper_rect(random.choice(("a4", "letter"))),
    )
    with pymupdf.DocumentWriter(file) as writer:
        story.write(writer, lambda *_: (sheet, pymupdf.Rect(sheet.tl + 45, sheet.br - 45), None))
    return pymupdf.open(stream=file.getvalue())
