"""Tables as they are found on a page, and what a cell's words look like."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from lexdesk.core.document import Style
from lexdesk.core.tick_marks import BOXES
from lexdesk.reading.page_text import Run

_LONGEST_LABEL = 9  # words
ITEM_WORDS = (
    "item|description|product|service|plan|module|licen[cs]e|good|equipment|deliverable|subscription|milestone|package"
    "|component|role|resource|activity|task|phase|material|software|offering|solution|edition|tier"
)
# What forms and price lists call things. It settles only the tables whose type and punctuation don't.
FORM_WORDS = re.compile(
    r"(?i)\b(?:dates?|term|period|fees?|price|charges?|rate|rent|amount|total|subtotal|cost|value|qty|quantity|units?"
    r"|name|address|contact|customer|client|supplier|provider|vendor|buyer|seller|party|parties|landlord|tenant|law"
    r"|notice|renewals?|renews|payment|billing|currency|start|end|expiry|expiration|commencement|duration|title|item"
    rf"|(?:{ITEM_WORDS})s?|details?|number|cap|liability|discount|frequency|deposit|premises|territory"
    r"|jurisdiction|licens(?:or|ee)|terms|e-?mail|phone|termination|signature|year|state"
    r"|invoic(?:es?|ing)|order|reference|effective|support|hours|delivery|location|users|(?:bill|ship|sold|deliver) to"
    r"|(?:prepared|provided|issued|ordered) (?:by|for)"
    r"|subscriber|consultant|contractor|purchaser"
    r"|less(?:or|ee)|hirer|reseller|company|account|quote|ref|po|id|go-live|venue|site"
    r"|commitment|retainer|credit|extension|seats"
    r"|project|scope|budget|method|cycle|uplift|increase|warranty|insurance|region|due)\b"
)
_FIGURES = re.compile(r"[$€£¥₹%@]|\d[\d,./-]{2,}|^\W*\d+\W*$|^\d+ [a-z]|__")
_COMPANY = re.compile(r"(?i)\b(?:inc|llc|ltd|limited|corp|gmbh|plc|llp)\b")
_SENTENCE = re.compile(r"\b(?:shall|will|may|must|means?|agrees?|hereby)\b|(?: \w+){2}[.;]$|\w{4},$")
_PART_NUMBER = re.compile(
    r"(?i)(?:(?:section|article|clause|item|part|exhibit|schedule|annex|appendix|no\.?) ?[\dA-Z][\dIVX.()-]*"
    r"|\(?\w{1,3}[.)]|\(?[ivx]+[.)]|\d{1,3}(?:\.\d{1,2})*\.?(?: ?\(\w{1,4}\))?|[^\w$€£#%])[:.]?"
)
_QUOTED = re.compile('[“"].+[”"]')  # a defined term
_STRAY = " -|_‘’'\"“”"  # what OCR makes of the remains of a border
TO_SIGN = re.compile(r"(?i)^(?:by|per):|\bsign(?:ature|ed)\b|/s/|___")
OWN_LABEL = re.compile(r"[A-Z][^:.;]{1,45}?\.?: ?\S")


@dataclass(eq=False)
class FoundCell:
    """`x0` and `x1` are the sides of its column, and `y1` its foot."""

    lines: list[Run]
    x0: float
    x1: float
    y1: float = 0.0
    label: str = ""
    is_label: bool = False  # of other cells
    is_unticked: bool = False

    @cached_property
    def text(self) -> str:
        return " ".join(word.text for line in self.lines for word in line)

    @cached_property
    def name(self) -> str:
        """As a label: without its number, its colon or a note in smaller type."""
        lines = [line for line in self.lines if line[0].size > 0.88 * self.lines[0][0].size]
        words = [word.text for line in lines for word in line]
        is_numbered = len(words) > 1 and is_part_number(words[0]) and not words[0].isdecimal()
        return " ".join(words[is_numbered:]).lstrip(_STRAY).rstrip(f":*{_STRAY}")

    @cached_property
    def is_bold(self) -> bool:
        words = self.lines[0]
        return 2 * sum(len(word.text) for word in words if word.style & Style.BOLD) > sum(len(w.text) for w in words)

    @cached_property
    def may_be_label(self) -> bool:
        name = self.name
        if (
            not 0 < len(name.split()) <= _LONGEST_LABEL
            or is_part_number(self.text)
            or name[0] in f"[({BOXES}"
            or _QUOTED.match(self.text)
        ):
            return False
        if (
            name[0].islower()
            or name.endswith(",")
            or "---" in name
            or all(word.style & Style.DOUBTFUL for word in self.lines[0])
        ):
            return False
        if self.text.endswith((":", "?")):
            return True
        figures = _FIGURES.search(re.sub(r"\(.*\)", "", name))
        return not (figures or _SENTENCE.search(name) or _COMPANY.search(name) or self.has_own_label)

    @cached_property
    def has_own_label(self) -> bool:
        """As "Term: 12 months" has."""
        found = OWN_LABEL.match(self.text)
        return found is not None and found.end() <= len(text_of(self.lines[0])) + 2 and not _SENTENCE.search(found[0])

    @property
    def has_form_word(self) -> bool:
        return self.may_be_label and FORM_WORDS.search(self.name) is not None

    @property
    def has_figures(self) -> bool:
        return _FIGURES.search(self.text) is not None

    @property
    def size(self) -> float:
        return self.lines[0][0].size

    @property
    def is_sentence(self) -> bool:
        return _SENTENCE.search(self.text) is not None and not _COMPANY.search(self.text)

    @property
    def is_option(self) -> bool:
        return self.text[0] in BOXES

    def looks_like(self, other: "FoundCell") -> bool:
        """With the slack that a scan needs, where a short word's weight can't be told."""
        is_as_heavy = (
            self.is_bold == other.is_bold
            or min(len(self.text), len(other.text)) < 6
            or (self.text + other.text).isupper()
        )
        is_as_large = abs(self.size - other.size) < 0.18 * self.size
        return is_as_heavy and is_as_large and self.lines[0][0].colour == other.lines[0][0].colour

    def is_set_off_from(self, value: "FoundCell") -> bool:
        """As a label: by its type, its colour or its capitals."""
        return (
            self.may_be_label
            and (self._differs_from(value) or self.size < 0.92 * value.size)
            and not (value.is_bold and not self.is_bold and self.size > 0.92 * value.size)
        )

    def _differs_from(self, other: "FoundCell") -> bool:
        mine, its = self.lines[0][0], other.lines[0][0]
        if self.is_bold != other.is_bold or mine.colour != its.colour or (mine.style ^ its.style) & Style.ITALIC:
            return True
        return self.text.isupper() != other.text.isupper() or self.text.endswith(":") != other.text.endswith(":")

    def is_under(self, other: "FoundCell") -> bool:
        return min(self.x1, other.x1) - max(self.x0, other.x0) > 0.6 * (self.x1 - self.x0)


Row = list[FoundCell]  # from left to right, without the empty ones


@dataclass(eq=False)
class Table:
    rows: list[Row]
    is_ruled: bool
    runs: list[Run]  # those of the page that it is made of
    headings: Row = field(default_factory=list)  # in force at its foot
    is_labelled: bool = False  # as it was found

    @cached_property
    def top(self) -> float:
        return min(cell.lines[0][0].y0 for cell in self.rows[0])

    @property
    def bottom(self) -> float:
        return max(cell.lines[-1][0].y1 for cell in self.rows[-1])

    @cached_property
    def right(self) -> float:
        return max(row[-1].x1 for row in self.rows)


def lists_options(rows: list[Row]) -> bool:
    """Options that wrap side by side. Read across, the end of an unticked one would join its neighbour."""
    cells = [cell for row in rows for cell in row]
    return all(cell.text[0] in BOXES for cell in cells) and any(len(cell.lines) > 1 for cell in cells)


def text_of(line: Run) -> str:
    return " ".join(word.text for word in line)


def is_part_number(text: str) -> bool:
    """Such as "8.2", "(a)", "Item 3" or a bullet."""
    return _PART_NUMBER.fullmatch(text) is not None
