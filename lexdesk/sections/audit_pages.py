"""The pages that an e-signature service adds, whose dates and terms are not the contract's."""

import re
from itertools import groupby

from lexdesk.sections.line_layout import Placed

_HEADING = re.compile(
    r"(?im)^.{0,30}\b(?:certificate of (?:completion|signature)|audit (?:trail|log|report|certificate)|signing log"
    r"|(?:signature|signing|completion) certificate|(?:document|envelope|signing) history|signer events)\b.{0,40}$"
)
_TIME = re.compile(r"\b\d{1,2}:\d\d(?::\d\d)?(?: ?[AaPp][Mm]| ?(?:UTC|GMT|[A-Z]{1,2}[SD]?T)\b)|\b\d\d:\d\d:\d\d")
_EVENT = re.compile(r"(?i)\b(?:viewed|e?-?signed|envelope|ip address|e-?mailed|sent|completed|created)\b")
_DISCLOSURE = re.compile(r"(?i)electronic record and signature disclosure")
_OF_DISCLOSURE = re.compile(r"(?i)docusign|disclosures|paper (?:copies|format)|electronic(?:ally| format)")
_OPENING_LINES = 12


def audit_pages(body: list[Placed]) -> set[int]:
    found: set[int] = set()
    disclosing = False
    for page, lines in groupby(body, lambda line: line.row.page):
        texts = [line.row.text for line in lines]
        opening, follows = "\n".join(texts[:_OPENING_LINES]), page - 1 in found
        if not follows and not _HEADING.search(opening):
            continue
        text = "\n".join(texts)
        disclosing = follows and (disclosing or bool(_DISCLOSURE.search(text)))
        is_log = len(_TIME.findall(text)) >= (1 if follows else 2) and len(_EVENT.findall(text)) >= 2
        is_prose = len(re.findall(r"\bshall\b", text)) > 2
        if (is_log and not is_prose) or (disclosing and len(_OF_DISCLOSURE.findall(text)) >= 3):
            found.add(page)
    return found
