"""Renewal: whether it happens by itself, for how long and how often."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from lexdesk.answers.values.clauses import PLAINLY, Clause, weigh_clauses
from lexdesk.answers.values.findings import BLANK_OR_REDACTED, Finding
from lexdesk.answers.values.forms import entries, label
from lexdesk.answers.values.lengths import Length, lengths_in
from lexdesk.answers.values.parts import INSTRUMENT, Parts
from lexdesk.answers.values.wording import Range, Wording
from lexdesk.core.dates import BLANK
from lexdesk.core.durations import parse_duration
from lexdesk.core.fields import PERPETUAL
from lexdesk.core.numbers import CARDINAL, number

FIELD = "renewal_term"
AUTOMATIC, OPTIONAL, BY_AGREEMENT = "automatic", "optional", "by agreement"
UNLIMITED = "unlimited"
_CUE = re.compile(r"renew(?:s|ed|able)?\b|be extended|to extend th|year[ -]to[ -]year|month[ -]to[ -]month")
_RENEWS = re.compile(
    r"(?<!non-)(?<!non)(?<!non- )(?<!not to )(?<!not )renew|\bextend(?:ed|[ai]ble)|\bextends?\b(?! (?:for an initial|through|until|to|from))"
    r"|extension|thereafter|after that|after which|\broll(?:s|ed)? over|\b(?:additional|successive|further|subsequent|option)\b"
)
_SUBJECT = re.compile(
    rf"\b(?:this|the) (?:[\w\"-]+ ){{0,3}}?(?:{INSTRUMENT}|term|subscription)\b|\b(?:it|each \w+ term) (?:shall|will|renews)"
)
_PLAIN = re.compile(
    r"(?:shall|will|may|can) (?:(?:be|then|thereafter|automatically|deemed|to) ){0,4}(?:renew|extend)|automatically (?:renew|extend)"
    r"|\brenews\b|(?:option|right) to (?:renew|extend)|renewable"
)
_DENIED = re.compile(
    r"(?:shall|will|does|may) not (?:be )?(?:automatically )?(?:be )?(?:renew|extend)|no (?:automatic|right (?:of|to)|option to) (?:renew|exten)"
    r"|(?:is )?not (?:automatically )?(?:renewable|subject to (?:automatic )?renewal)|non-?renewable"
)
_BY_AGREEMENT = re.compile(
    r"mutual(?:ly)?\b|(?:up)?on (?:the )?(?:written )?(?:agreement|consent)|by (?:a |the )?(?:written |prior )*(?:agreement|consent|amendment)"
    r"|parties (?:\w+ ){0,2}?(?:agree|negotiate|may)|agreed (?:to |upon )?(?:in writing |by )|negotiat"
)
_OPTIONAL = re.compile(
    r"\boption\b|\bmay\b|\bright to|\bentitled to|\belect|discretion|renewable|extend[ai]ble|\bcan\b"
)
_HOLDER = re.compile(
    r"\b((?:[A-Z][\w&-]* ){1,3}?)(?:shall have|will have|has|may|reserves|is entitled)\b"
    r"|(?:option|discretion|election) of (?:the )?([A-Z][\w&-]*)|\b([A-Z][\w&-]*)'s (?:sole )?(?:option|discretion|election)"
)
_RECURRING = (
    (
        re.compile(
            r"year[ -]to[ -]year|\b(?:annual(?:ly)?|yearly)\b(?! (?:fee|rate|price|min|mile|pay))|(?:each|every|another|additional|further) (?:contract |calendar )?year\b"
        ),
        "P1Y",
    ),
    (
        re.compile(r"month[ -]to[ -]month|monthly (?:basis|terms|periods|renewal)|renew\w* (?:automatically )?monthly"),
        "P1M",
    ),
    (re.compile(r"indefinite|perpetu"), PERPETUAL),
)
_UNTIL_ENDED = re.compile(r"(?:continue|remain)[^.;]{0,80}?(?:until|unless)[^.;]{0,40}?(?:terminat|cancel)")
_SAME_LENGTH = re.compile(
    r"(?:like|same|equal|similar|equivalent) (?:terms?(?! and| &)|periods?|length|duration)|(?:periods?|terms?) (?:each )?equal"
)
_NOT_EACH = re.compile(
    r"(?:initial|original|first|current|total|aggregate|maximum|exceed|beyond|more than|end of (?:the|such|said))"
    r"(?: (?:term|period|of|duration|length|contract|shall|be|is|a))* $"
)
_COUNT = re.compile(
    rf"(?<![\w.(])(?P<count>{CARDINAL}|\d{{1,2}}|an?|a single)(?: ?\(\d{{1,2}}\))?,?"
    r"(?P<kind>(?: (?:additional|further|more|successive|consecutive|separate|subsequent|optional|renewal|extension|option),?){0,4})"
    r"(?: (?:terms?|periods?|renewals?|extensions?|options?)(?: to (?:renew|extend))?(?: each)? (?:of|for|equal to)(?: up to)?)? $"
)
_TIMES = re.compile(
    rf"\b(?:(?P<count>{CARDINAL}|\d{{1,2}})(?: ?\(\d+\))? (?:\w+ )?(?:times|renewals|renewal terms|extensions)|once|twice)\b"
)
_REPEATS = re.compile(
    r"successive|consecutive|\b(?:terms|periods|renewals)\b(?! and)|each anniversary|\beach\b|unlimited|thereafter"
)
_LABEL = label(r"(?:auto(?:matic)?[- ]?)?renewal(?: (?:term|period)s?(?:\(s\))?)?")


def renewal_clauses(wording: Wording, parts: Parts, term_length: str) -> list[Clause]:
    return weigh_clauses(wording, parts, FIELD, partial(_read, wording, term_length), _CUE, _entries(wording))


def _read(wording: Wording, term_length: str, sentence: Range) -> Clause:
    text = wording.lower[sentence.start : sentence.end]
    renews = _RENEWS.search(text)
    finding = _length(wording, Range(sentence.start + renews.start(), sentence.end), term_length) if renews else None
    denied = _DENIED.search(text)
    if denied and not (finding and finding.values):
        return Clause(sentence, Finding(), -6.0)
    kind = _kind(text, bool(denied))
    is_plain = bool(_PLAIN.search(text) and _SUBJECT.search(text)) and not re.search(
        r"insur|polic(?:y|ies)|warrant|letter of credit", text
    )
    if not finding:
        return Clause(sentence, Finding(missing="no length is given").noting(renewal=kind), -1.5)
    holder = _HOLDER.search(wording[sentence]) if kind == OPTIONAL else None
    name = re.sub(r"^(?:The|THE) ", "", next(filter(None, holder.groups()))).strip() if holder else ""
    is_party = not re.search(rf"(?i){INSTRUMENT}|term|this|period", name)
    weight = (PLAINLY if re.search(r"renew", text) else 3.0) * is_plain
    return Clause(sentence, finding.noting(renewal=kind, holder=name * is_party), weight)


def _kind(text: str, is_denied: bool) -> str:
    granting = re.split(r"\bunless\b|\bprovided\b|\buntil\b", text[20:])[0]
    granting = text[:20] + granting
    if "automatic" in text and not is_denied and not re.search(r"\bif\b[^,]{0,60}(?:exercis|notifies)", text):
        return AUTOMATIC
    if _BY_AGREEMENT.search(granting) or (is_denied and _BY_AGREEMENT.search(text)):
        return BY_AGREEMENT
    return OPTIONAL if _OPTIONAL.search(granting) or is_denied or "exercis" in granting else AUTOMATIC


def _length(wording: Wording, within: Range, term_length: str) -> Finding | None:
    """Of the words from "renew" on. A renewal may also be named after its length: "two one-year renewals"."""
    text = wording.lower[within.start : within.end]
    reach = Range(max(within.start - 45, wording.sentence_at(within.start).start), within.end)
    periods = [one for one in lengths_in(wording, reach) if _is_renewal(wording, one, within.start)]
    recurring = [(match, value) for pattern, value in _RECURRING if (match := pattern.search(text))]
    if recurring and not (
        periods
        and (
            periods[0].place.start < within.start + recurring[0][0].start()
            or recurring[0][1] == PERPETUAL
            or "annual" in recurring[0][0][0]
        )
    ):
        match, value = recurring[0]
        place = Range(within.start + match.start(), within.start + match.end())
        return Finding((value,), (place,)).noting(times="1" if value == PERPETUAL else _times(wording, place, within))
    if periods:
        return periods[0].finding.noting(times=_times(wording, periods[0].place, within))
    if _SAME_LENGTH.search(text):
        values = (parse_duration(term_length),) if term_length else ()
        same = Finding(values, (within,), missing="" if values else "it is as long as the term before it")
        return same.noting(basis="as long as the initial term", times=UNLIMITED if _REPEATS.search(text) else "1")
    if re.search(rf"(?:for|of|successive|additional|consecutive) {BLANK}", text):
        return Finding(missing=BLANK_OR_REDACTED)
    if "renew" not in text and _UNTIL_ENDED.search(text):
        return Finding((PERPETUAL,), (within,)).noting(times="1")
    return None


def _is_renewal(wording: Wording, length: Length, cue: int) -> bool:
    before, after = wording.before(length.place.start, 50), wording.after(length.place.end, 40)
    if (
        not length.is_period
        or _NOT_EACH.search(before)
        or re.match(r" (?:initial|original|anniversary|in total|after|following (?:rec|not)|of (?:rec|the))", after)
    ):
        return False
    return length.place.end > cue or bool(re.match(r" (?:automatic )?(?:renewal|extension|option)", after))


def _times(wording: Wording, length: Range, within: Range) -> str:
    text = wording.lower[within.start : within.end]
    if times := _TIMES.search(text):
        return str(number(times["count"])) if times["count"] else "1" if times[0] == "once" else "2"
    count = _COUNT.search(wording.before(length.start, 90))
    if count and count["count"][0] != "a":
        return str(number(count["count"]))
    if count and not re.search(
        r"\b(?:each|every) (?:anniversary|renewal|year|term|subsequent|succe)|any renewal|then[- ]current",
        wording.lower[slice(*wording.sentence_at(length.start))],
    ):
        return "1"
    is_recurring = any(pattern.search(text) for pattern, _ in _RECURRING)
    return UNLIMITED if count or is_recurring or _REPEATS.search(text) else "1"


def _entries(wording: Wording) -> Iterator[Clause]:
    for name, cells in entries(wording, _LABEL, Range(0, len(wording.text))):
        for cell in cells:
            lengths = [one for one in lengths_in(wording, cell) if one.is_period]
            if lengths and cell.end - cell.start < 60 and not _SUBJECT.search(wording.lower, *cell):
                place = Range(name.start, cell.end)
                is_automatic = re.search(
                    r"automatically (?:be )?renew|renews? automatically|auto-?\s?renew", wording.lower
                )
                finding = lengths[0].finding.noting(renewal=AUTOMATIC if is_automatic else "")
                yield Clause(place, finding, PLAINLY + 1)
                break
