"""Sets HTML as a PDF, and draws tick boxes and signatures on it."""

import io
from collections.abc import Iterable, Sequence
from random import Random

import pymupdf

BOX, SIGNATURE = "QQ", "ZZ"  # they hold the places of what is drawn later
GRID, LEVEL = "border: 0.6pt solid #333;", "border-bottom: 0.6pt solid #444;"
SHADED, DARK = "background-color: #e4e8ee;", "background-color: #1d2f4f; color: white;"
BOLD, RIGHT, CENTRED = "font-weight: bold;", "text-align: right;", "text-align: center;"


def cell(text: str, width: int = 0, style: str = "", span: int = 1) -> str:
    wide = f"width: {width}pt;" if width else ""
    return f'<td colspan="{span}" style="{wide}{style}">{text}</td>'


def row(texts: Iterable[str], widths: Sequence[int], style: str = "") -> list[str]:
    return [cell(text, width, style) for text, width in zip(texts, widths, strict=True)]


def table(rows: Iterable[Iterable[str]]) -> str:
    body = "".join(f"<tr>{''.join(cells)}</tr>" for cells in rows)
    return f'<table style="border-collapse: collapse">{body}</table>'


def typeset(html: str, random: Random) -> pymupdf.Document:
    css = (
        f"body {{font-family: {random.choice(('serif', 'sans-serif'))}; font-size: {random.choice((9, 10, 10.5))}pt}}"
        f"td {{padding: {random.choice((2.5, 4, 5))}pt; vertical-align: top}} small {{font-size: 7.5pt}}"
    )
    file, sheet = io.BytesIO(), pymupdf.paper_rect(random.choice(("a4", "letter")))
    with pymupdf.DocumentWriter(file) as writer:
        pymupdf.Story(html, css).write(writer, lambda *_: (sheet, pymupdf.Rect(sheet.tl + 40, sheet.br - 40), None))
    return pymupdf.open(stream=file.getvalue())


def take_out(pdf: pymupdf.Document, text: str) -> list[tuple[pymupdf.Page, pymupdf.Rect]]:
    found = [(page, place) for page in pdf.pages() for place in page.search_for(text)]
    for page, place in found:
        page.add_redact_annot(place + pymupdf.Rect(1, 4, -1, -4), fill=False)
        page.apply_redactions(graphics=pymupdf.mupdf.PDF_REDACT_LINE_ART_NONE)
    return found


def draw_box(page: pymupdf.Page, place: pymupdf.Rect, is_ticked: bool, is_crossed: bool) -> None:
    box = pymupdf.Rect(place.x0, place.y1 - 11, place.x0 + 9, place.y1 - 2)
    page.draw_rect(box, width=0.7)
    tick = [(box.x0 + 1.5, box.y0 + 4.5), (box.x0 + 4, box.y1 - 1.5), (box.x1 + 1, box.y0 - 2)]
    for stroke in ([[box.tl, box.br], [box.bl, box.tr]] if is_crossed else [tick]) if is_ticked else []:
        page.draw_polyline(stroke, width=0.9)


def sign(page: pymupdf.Page, place: pymupdf.Rect, name: str, random: Random) -> None:
    x, y, way = place.x0 + 20, place.y1 - 4, random.choice(("ink", "ink", "conformed", "stamp"))
    if way == "conformed":
        page.insert_text((x, y - 1), f"/s/ {name}", fontsize=10)
    elif way == "stamp":
        page.insert_text((x, y - 17), "DocuSigned by:", fontsize=6)
        page.insert_text((x, y - 2), name, fontname="tiit", fontsize=14, color=(0.1, 0.1, 0.4))
    for _ in range(random.randrange(4, 9) if way == "ink" else 0):
        step, loop = random.uniform(8, 14), lambda x=x: (x + random.uniform(-10, 26), y + random.uniform(-34, 10))
        page.draw_bezier(
            (x, y - 3), loop(), loop(), (x + step, y - 3), color=(0, 0.1, 0.5), width=random.uniform(0.6, 1.3)
        )
        x += step
