"""Markdown as HTML."""

import re

from markdown_it import MarkdownIt

_ASTERISKS = re.compile(r"\[\s*\*[* ]*\]")  # the mark of a redaction, not emphasis
_HTML_TAG = re.compile(r"</\w+>|<br\b|<!--")  # without these, <Company name> is a blank to fill in


def markdown_html(text: str) -> str:
    """Clauses keep the numbers that were typed, unless every one is "1.". An indent does not make code."""
    parser = MarkdownIt("commonmark", {"breaks": True, "html": bool(_HTML_TAG.search(text)), "maxNesting": 200})
    parser.enable(["table", "strikethrough"]).disable("code")
    tokens = parser.parse(_ASTERISKS.sub(lambda mark: mark[0].replace("*", r"\*"), text))
    for token in tokens:
        if token.type == "list_item_open" and token.info not in ("", "1"):
            token.attrSet("value", token.info)
    return re.sub(r"<br />\n(?=[a-z])", " ", parser.renderer.render(tokens, parser.options, {}))
