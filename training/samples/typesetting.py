"""Sets a list of paragraphs as an ordinary printed contract."""

import html
import io
import re
from collections.abc import Sequence
from pathlib import Path

import pymupdf

_TEXTS = Path(__file__).parent
SAMPLE_NAMES = tuple(sorted(path.stem for path in _TEXTS.glob("*.txt")))

_PAGE = pymupdf.paper_rect("letter")
_BODY = pymupdf.Rect(72, 72, _PAGE.width - 72, _PAGE.height - 80)
_CSS = """
body { font-family: serif; font-size: 11pt; margin: 0 }
p { margin: 0 0 9pt 0; line-height: 1.25 }
.title { font-size: 15pt; font-weight: bold; text-align: center; margin-bottom: 18pt }
.heading { font-weight: bold; margin-top: 14pt }
.item { margin-left: 32pt }
"""


def sample_paragraphs(name: str) -> list[str]:
    return (_TEXTS / f"{name}.txt").read_text(encoding="utf-8").splitlines()


def contract_pdf(paragraphs: Sequence[str], footer: str = "") -> bytes:
    """The first paragraph is the title. "1. Heading", "1.1 Heading. Text" and "(a) text" are styled as such."""
    title, *body = map(html.escape, paragraphs)
    story = pymupdf.Story(f'<p class="title">{title}</p>' + "".join(map(_markup, body)), user_css=_CSS)
    buffer = io.BytesIO()
    writer = pymupdf.DocumentWriter(buffer)
    story.write(writer, lambda *_: (_PAGE, _BODY, None))
    writer.close()
    with pymupdf.open(stream=buffer.getvalue()) as pdf:
        for number, page in enumerate(pdf.pages(), 1):
            page.insert_text((_BODY.x0, _PAGE.height - 44), footer, fontsize=8.5, fontname="tiro")
            page.insert_text(
                (_BODY.x1 - 44, _PAGE.height - 44), f"Page {number} of {len(pdf)}", fontsize=8.5, fontname="tiro"
            )
        pdf.subset_fonts()
        return bytes(pdf.tobytes(garbage=4, deflate=True, no_new_id=True))


def _markup(paragraph: str) -> str:
    if re.fullmatch(r"\d+\. [^.]{1,60}", paragraph):
        return f'<p class="heading">{paragraph}</p>'
    if re.match(r"\([a-z]+\) ", paragraph):
        return f'<p class="item">{paragraph}</p>'
    return "<p>" + re.sub(r"^(\d+\.\d* [^.]{1,45}\.)(?= )", r"<b>\1</b>", paragraph) + "</p>"
