"""Renewal: whether it happens by itself, for how long and how often."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice

from lexdesk.answers.values.clauses import PLAINLY, Clause, Cue, weigh_clauses
from lexdesk.answers.values.dating import ABOUT_THE_CONTRACT
from lexdesk.answers.values.findings import BLANK_OR_REDACTED, Finding
from lexdesk.answers.values.forms import entries, label
from lexdesk.answers.values.lengths import Length, lengths_in
from lexdesk.answers.values.parts import INSTRUMENT, Parts
from lexdesk.answers.values.wording import Range, Wording
from lexdesk.core.dates import BLANK
from lexdesk.core.durations import UNLIMITED, Duration, Renewal
from lexdesk.core.fields import PERPETUAL
from lexdesk.core.numbers import CARDINAL, number

FIELD = "renewal_term"
_ROLLING = r"year[ -]to[ -]year|month[ -]to[ -]month"
_CUE = Cue(
    "renew|extend|to.year|to.month|thereafter|successive",
    re.compile(
        r"renew(?:s|ed|able|als?)?\b|extended|to extend|automatically extend|thereafter (?:until|unless|for succ)"
        rf"|for successive|{_ROLLING}"
    ),
)
_RENEWS = re.compile(
    r"(?<!non-)(?<!non)(?<!non- )(?<!not to )(?<!not )renew|\bextend(?:ed|[ai]ble)|automatic\w* (?:annual|monthly)"
    r"|\bextends?\b(?! (?:for an initial|through|until|to|from))|extension|(?:indefinitely )?(?:thereafter|after that)"
    rf"|after which|\broll(?:s|ed)? over|\b(?:additional|successive|further|subsequent|option)\b|{_ROLLING}"
)
_INITIAL_TERM = re.compile(r"\((?:the )?\"?(?:initial|original|primary) (?:term|period)\"?\)")
_SUBJECT = re.compile(
    rf"\b(?:this|the) (?:[\w\"-]+ ){{0,3}}?(?:{INSTRUMENT}|term|subscription)\b"
    r"|\b(?:it|each \w+ term) (?:shall|will|renews)|thereafter (?:shall |will )?continue"
)
_PLAIN = re.compile(
    r"(?:shall|will|may|can) (?:(?:be|then|thereafter|\w+ly|deemed|to) ){0,4}(?:renew|extend)|\brenews\b"
    r"|automatic\w* (?:annual )?(?:renew|extend)|(?:option|right) to (?:renew|extend|continue)|renewable"
    rf"|continues? [\w ]{{0,40}}?(?:{_ROLLING}|for successive)|agree to (?:renew|extend)"
    rf"|(?:thereafter|after that)\b[^.;]{{0,40}}? (?:effective|in (?:full )?(?:force|effect)) "
    rf"[\w ]{{0,25}}?(?:{_ROLLING})"
)
_SURELY = re.compile(rf"renew|automatic|successive|additional|thereafter|(?:option|right|agree) to|{_ROLLING}")
_CAP = re.compile(
    r"(?P<whole>total|aggregate|including the initial|entire|overall)[^.;]{0,70}?(?:exceed|of|more than|than) $"
    r"|(?:maximum of|not to exceed|not exceed|beyond|up to(?: another)?) $"
)
_CONDITIONAL = "it renews only if a condition is met"
# "Renews for an additional year" is often meant to repeat, and a contract must never be shown as ended too soon.
_ONLY_ONCE = re.compile(r"\b(?:one|1)(?: \(1\))? (?:additional|further|more|renewal|time)\b(?! year)|\bonce\b|single")
_OTHER_MATTER = re.compile(
    r"insur|polic(?:y|ies)|warrant(?:y|ies) period|letter of credit|suspen[ds]|force majeure|\bdelay"
)
_ONLY_REPORTED = re.compile(r"\bwhereas\b|authori[sz]e[ds] (?:the |an? )?(?:renewal|extension)")
_DENIED = re.compile(
    r"(?:shall|will|does|may) not (?:be )?(?:automatically )?(?:be )?(?:renew|extend)|non-?renewable"
    r"|no (?:automatic|right (?:of|to)|option to) (?:renew|exten)"
    r"|(?:is )?not (?:automatically )?(?:renewable|subject to (?:automatic )?renewal)"
)
_BY_AGREEMENT = re.compile(
    r"mutual(?:ly)?\b|(?:up)?on (?:the )?(?:written )?(?:agreement|consent)|negotiat"
    r"|by (?:a |the )?(?:written |prior )*(?:agreement|consent|amendment)"
    r"|(?:by|of) both parties|parties (?:\w+ ){0,2}?(?:agree|may)|agreed (?:to |upon )?(?:in writing |by )"
)
_CONDITION = re.compile(
    r"^(?:if|in the event|should)\b(?![^,]{0,80}(?:noti|neither|terminat))|upon [\w' ]{0,25}payment of"
    r"|\b(?:provided|providing|so long as|if)(?: that)? (?:\d|[^,;]{0,70}?"
    r"(?:receives|achieves|meets|has met|purchases|exceeds|reaches|attains|approved))"
)
_ALL_AGREE = re.compile(
    r"\bhereby (?:renew|extend)|\b(?:if|providing|provided(?: that)?) (?:(?!not)[\w']+ ){1,6}agree\b"
)
_OPTIONAL = re.compile(
    r"\boptions?\b|exercis|\bmay\b|\bright to|\bentitled to|\belect|discretion|renewable|extend[ai]ble|\bcan\b"
)
_HOLDER = re.compile(
    r"\b((?:[A-Z][\w&-]* ){1,3}?)(?:shall have|will have|has|may|reserves|is entitled)\b"
    r"|(?:option|discretion|election) of (?:the )?([A-Z][\w&-]*)"
    r"|\b([A-Z][\w&-]*)'s (?:sole )?(?:option|discretion|election)"
)
_RECURRING = {
    "P1Y": re.compile(
        r"year[ -]to[ -]year|\bannually|\b(?:annual|yearly)\b(?= (?:basis|renew|term|period|exten)|[,.])"
        r"|(?:each|every|another|additional|further) (?:contract |calendar )?year\b"
    ),
    "P1M": re.compile(r"month[ -]to[ -]month|monthly (?:basis|terms|periods|renewal)|renew\w* (?:\w+ly )?monthly"),
    PERPETUAL: re.compile(r"indefinite|perpetu|unlimited (?:period|term|duration)"),
}
_UNTIL_ENDED = re.compile(
    r"(?:thereafter|after that),? (?:[a-z]+ ){0,8}?(?:until|unless)"
    r"(?:[^.;]{0,40}?|[^.;]{0,90}?notice of )(?:terminat|cancel)"
)
_SAME_LENGTH = re.compile(
    r"(?:like|same|equal|similar|equivalent) (?:terms?(?! and| &)|periods?|length|duration)"
    r"|(?:periods?|terms?) (?:each )?equal"
)
_NAMED_PERIOD = re.compile(
    r"\bfor (?:an? |one )?(?:additional |further |(successive |consecutive ))?(?:additional )?"
    r"((?!Initial)[A-Z]\w+ (?:Term|Period))s?\b"
)
_NOT_EACH = re.compile(
    r"(?:initial|original|first|current|total|aggregate|maximum|exceed|beyond|more than|end of (?:the|such|said))"
    r"(?: (?:term|period|of|duration|length|contract|shall|be|is|a))* $"
)
_COUNT = re.compile(
    rf"(?<![\w.(])(?P<count>{CARDINAL}|\d{{1,2}}|an?|a single)(?: ?\(\d{{1,2}}\))?,?"
    r"(?: (?:additional|further|more|successive|consecutive|separate|subsequent|option(?:al)?|renewal|extension),?)"
    r"{0,4}"
    r"(?: (?:terms?|periods?|renewals?|extensions?|options?)(?: to (?:renew|extend))?(?: each)? (?:of|for|equal to)"
    r"(?: up to)?)? $"
)
_TIMES = re.compile(
    rf"\b(?:(?P<count>{CARDINAL}|\d{{1,2}})(?: ?\(\d+\))? (?:\w+ )?(?:times|renewals|renewal terms|extensions)"
    r"|once|twice)\b"
)
_EVERY_TIME = re.compile(
    r"\b(?:each|every) (?:anniversary|renewal|year|term|subsequent|succe)"
    r"|any (?:renew|subsequent|extension)|each such|then[- ]current"
)
_NOT_A_RENEWAL = re.compile(r" (?:initial|original|anniversary|in total|after|following (?:rec|not)|of (?:rec|the))")
_REPEATS = re.compile(
    r"successive|consecutive|\b(?:terms|periods|renewals)\b(?! and)|each anniversary|\beach\b|unlimited|thereafter"
)
_LABEL = label(r"(?:auto(?:matic)?[- ]?)?renewal(?: (?:term|period)s?(?:\(s\))?)?")


def renewal_clauses(wording: Wording, parts: Parts, term_length: str) -> list[Clause]:
    return weigh_clauses(wording, parts, FIELD, partial(_read, wording, term_length), _CUE, _entries(wording))


def _read(wording: Wording, term_length: str, sentence: Range) -> Clause:
    text = wording.lower[sentence.start : sentence.end]
    initial = _INITIAL_TERM.search(text)
    renews = (initial and _RENEWS.search(text, initial.end())) or _RENEWS.search(text)
    finding = _length(wording, Range(sentence.start + renews.start(), sentence.end), term_length) if renews else None
    denied = _DENIED.search(text)
    if denied and not (finding and finding.values):
        return Clause(sentence, Finding(), -6.0)
    kind = _kind(text, renews.start() if renews else 0, bool(denied))
    is_plain = bool(_PLAIN.search(text) and _SUBJECT.search(text)) and not _OTHER_MATTER.search(text)
    if not finding:
        is_sure = is_plain and kind is Renewal.AUTOMATIC and "renew" in text
        return Clause(
            sentence, Finding(missing="no length is given").noting(renewal=kind * is_plain), is_sure * 4 - 1.5
        )
    if kind is Renewal.AUTOMATIC and _CONDITION.search(text):
        is_sure = is_plain and bool(re.search(rf"renew|successive|{_ROLLING}", text))
        return Clause(sentence, finding.noting(condition=_CONDITIONAL), PLAINLY if is_sure else 2.0 * is_plain)
    if kind is Renewal.AUTOMATIC and finding.details.get("times") == "1" and not _ONLY_ONCE.search(text):
        finding = finding if finding.values == (PERPETUAL,) else finding.without("times")
    if finding.values == (PERPETUAL,) and ABOUT_THE_CONTRACT.search(text) and re.search(r"continue|remain", text):
        is_plain = bool(re.search(r"years?\b|initial term", text))
    holder = _HOLDER.search(wording[sentence]) if kind is Renewal.OPTIONAL else None
    name = re.sub(r"^(?:The|THE) ", "", next(filter(None, holder.groups()))).strip() if holder else ""
    is_party = not re.search(rf"(?i){INSTRUMENT}|term|this|period", name)
    weight = PLAINLY if _SURELY.search(text) else 3.5
    finding = _capped(wording, sentence, finding, term_length)
    finding = finding.noting(renewal=kind.value, holder=name * is_party)
    is_unsaid = kind is Renewal.AUTOMATIC and "automatic" not in text and _ONLY_REPORTED.search(text)
    return Clause(sentence, finding.without("renewal") if is_unsaid else finding, weight * is_plain)


def _capped(wording: Wording, sentence: Range, renewal: Finding, term_length: str) -> Finding:
    """Renewals that seem endless may stop at a total, as in "but for no more than five years in all"."""
    if renewal.details.get("times") != UNLIMITED or len(renewal.values) != 1 or renewal.values == (PERPETUAL,):
        return renewal
    each = Duration.from_iso(renewal.values[0]).approximate_days
    for length in lengths_in(wording, sentence):
        cap = _CAP.search(wording.before(length.place.start, 100))
        if (
            cap
            and length.is_period
            and length.mention.readings
            and length.mention.readings[0].approximate_days > each > 0
        ):
            limit, capped = length.mention.readings[0], renewal.without("times")
            if cap["whole"] and term_length:
                times = (limit.approximate_days - Duration.from_words(term_length).approximate_days) / each
                capped = capped.noting(
                    times=str(round(times)) if times > 0 and abs(times - round(times)) < 0.01 else ""
                )
            return capped.noting(limit=str(limit))
    return renewal


def _kind(text: str, cue: int, is_denied: bool) -> Renewal:
    """Only the words that grant the renewal count, and not those that say how it may be stopped."""
    start = max((match.end() for match in re.finditer(r";|\bprovided,? however", text[:cue])), default=0)
    granting = text[start:cue] + re.split(r"\bunless\b|\bprovided\b|\buntil\b", text[cue:])[0]
    granting = re.sub(r"\bunless\b[^,]{0,300},", "", granting)
    if _ALL_AGREE.search(text):
        return Renewal.BY_AGREEMENT
    if "automatic" in text and not is_denied and not re.search(r"\bif\b[^,]{0,60}(?:exercis|notifies)", text):
        return Renewal.AUTOMATIC
    if _BY_AGREEMENT.search(granting) or (is_denied and _BY_AGREEMENT.search(text)):
        return Renewal.BY_AGREEMENT
    return Renewal.OPTIONAL if _OPTIONAL.search(granting) or is_denied else Renewal.AUTOMATIC


def _length(wording: Wording, within: Range, term_length: str) -> Finding | None:
    """Of the words from "renew" on. A renewal may also be named after its length: "two one-year renewals"."""
    text = wording.lower[within.start : within.end]
    reach = Range(max(within.start - 45, wording.sentence_at(within.start).start), within.end)
    period = next((one for one in lengths_in(wording, reach) if _is_renewal(wording, one, within.start)), None)
    for value, pattern in _RECURRING.items():
        match = pattern.search(wording.lower, *within)
        if match and not (
            period and (period.place.start < match.start() or value == PERPETUAL or "annual" in match[0])
        ):
            place = Range(*match.span())
            return Finding((value,), (place,)).noting(
                times="1" if value == PERPETUAL else _times(wording, place, within)
            )
    goes_on = "renew" not in text and _UNTIL_ENDED.match(wording.lower, *within)
    if period and not (goes_on and goes_on.end() < period.place.start):
        return period.finding.noting(times=_times(wording, period.place, within))
    if (named := _NAMED_PERIOD.search(wording.text, *within)) and (defined := _defined_length(wording, named[2])):
        return defined.finding.noting(times=UNLIMITED if named[1] or named[0].endswith("s") else "")
    if _SAME_LENGTH.search(text):
        values = (Duration.from_words(term_length).iso,) if term_length else ()
        same = Finding(values, (within,), missing="" if values else "it is as long as the term before it")
        return same.noting(basis="as long as the initial term", times=UNLIMITED if _REPEATS.search(text) else "1")
    if re.search(rf"(?:for|of|successive|additional|consecutive) {BLANK}", text):
        return Finding(missing=BLANK_OR_REDACTED)
    return Finding((PERPETUAL,), (within,)).noting(times="1") if goes_on else None


def _defined_length(wording: Wording, name: str) -> Length | None:
    """The length that stands nearest to where a name such as "Renewal Period" is defined."""
    for match in islice(re.finditer(rf"\"{name.lower()}s?[,.]?\"", wording.lower), 5):
        lengths = [one for one in lengths_in(wording, wording.sentence_at(match.start())) if one.is_period]
        if lengths:
            return min(lengths, key=lambda one: abs(one.place.end - match.start()))
    return None


def _is_renewal(wording: Wording, length: Length, cue: int) -> bool:
    before, after = wording.before(length.place.start, 50), wording.after(length.place.end, 40)
    if not length.is_period or _NOT_EACH.search(before) or _NOT_A_RENEWAL.match(after):
        return False
    return length.place.end > cue or bool(re.match(r" (?:automatic )?(?:renewal|extension|option)", after))


def _times(wording: Wording, length: Range, within: Range) -> str:
    text = wording.lower[within.start : within.end]
    if times := _TIMES.search(text):
        return str(number(times["count"])) if times["count"] else "1" if times[0] == "once" else "2"
    count = _COUNT.search(wording.before(length.start, 90))
    if count and count["count"][0] != "a":
        return str(number(count["count"]))
    is_one = count or re.match(r"an? |another|further|additional", wording.lower[length.start : length.end])
    if (
        is_one
        and not re.search(_ROLLING, text)
        and not _EVERY_TIME.search(wording.lower, *wording.sentence_at(length.start))
    ):
        return "1"
    is_recurring = re.search(rf"{_ROLLING}|annual|yearly|monthly|(?:each|every) ", text)
    return UNLIMITED if count or is_recurring or _REPEATS.search(text) else "1"


def _entries(wording: Wording) -> Iterator[Clause]:
    for name, cells in entries(wording, _LABEL):
        for cell in cells:
            lengths = lengths_in(wording, cell)
            if (
                lengths
                and "notice" not in wording.lower[cell.start : cell.end]
                and cell.end - cell.start < 60
                and not _SUBJECT.search(wording.lower, *cell)
            ):
                place = Range(name.start, cell.end)
                is_automatic = re.search(
                    r"automatically (?:be )?renew|renews? automatically|auto-?\s?renew", wording.lower
                )
                finding = lengths[0].finding.noting(renewal=Renewal.AUTOMATIC.value if is_automatic else "")
                yield Clause(place, finding, PLAINLY + 1)
                break
