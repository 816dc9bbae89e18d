"""Plain text as pages, with its paragraphs and indents kept."""

import re

from lexdesk.core import decoding
from lexdesk.core.errors import UnreadableError
from lexdesk.reading import limits
from lexdesk.reading.typesetting.blocks import Block, Draft, PageBreak, Part, Passage, as_html, breakable

_WIDEST_WRAP = 132  # characters; longer lines are whole paragraphs
_LINES_AT_ONCE = 400
_UNPRINTABLE = re.compile("[\0-\x08\x0e-\x1f\x7f\u00ad\ufeff]")
_MARKDOWN_HEADING = re.compile(r"^#{1,6} +[^\s#]", re.MULTILINE)
_MARKDOWN_BOLD = re.compile(r"(?<![*\w\[])\*\*[^*\s\]][^*\n]*(?<![\s\[])\*\*(?![*\w])")


def decoded(content: bytes) -> str:
    if (text := decoding.decoded(content)) is None:
        raise UnreadableError("This is not plain text, or its encoding is unusual. Save it as UTF-8 and add it again.")
    return _UNPRINTABLE.sub("", text)


def text_draft(content: bytes, *, is_markdown: bool) -> Draft:
    limits.TEXT_SIZE.check(len(content))
    text = breakable(decoded(content))
    if not text.strip():
        raise UnreadableError("The file is empty: it has only blank space. Check that it was saved.")
    if is_markdown or len(_MARKDOWN_HEADING.findall(text)) + len(_MARKDOWN_BOLD.findall(text)) >= 3:
        from lexdesk.reading.markup.markdown import markdown_html
        from lexdesk.reading.markup.web_page import WebPage, web_draft

        return web_draft(WebPage(markdown_html(text)))
    return Draft([Part(text_blocks(text))])


def text_blocks(text: str) -> list[Block]:
    """The last is a page break."""
    if not (text := breakable(text)).strip():
        return []
    sheets = [[line.rstrip().expandtabs(8) for line in sheet.splitlines()] for sheet in text.split("\f")]
    style = _line_style([line for sheet in sheets for line in sheet if line])
    blocks: list[Block] = []
    for sheet in sheets:
        lines = re.sub(r"\n{4,}", "\n\n\n", "\n".join(sheet).strip("\n")).split("\n")
        for start in range(0, len(lines), _LINES_AT_ONCE):
            html = "".join(_paragraph(line, style) for line in lines[start : start + _LINES_AT_ONCE])
            blocks.append(Passage(html))
        blocks.append(PageBreak())
    return blocks


def _line_style(lines: list[str]) -> str | None:
    """Text that is already broken into lines keeps them, in type that fits. None where each line is a paragraph."""
    lengths = sorted(map(len, lines))
    longest = lengths[len(lengths) * 97 // 100]
    run_on = sum(line.lstrip()[:1].islower() for line in lines)
    if longest > _WIDEST_WRAP or (run_on < 0.1 * len(lines) and not all(line.isupper() for line in lines)):
        return None
    return f"font-family: monospace; font-size: {min(11, 465 / (0.6 * (longest + 1))):.1f}pt"


def _paragraph(line: str, style: str | None) -> str:
    if style:
        return f'<p style="{style}">{as_html(line) or "&nbsp;"}</p>'
    indent = min(len(line) - len(line.lstrip()), 40) * 4
    return f'<p style="margin: 0 0 9pt {indent}pt">{as_html(line.lstrip())}</p>' if line else ""
