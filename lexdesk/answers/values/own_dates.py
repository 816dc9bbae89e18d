"""The dates that a contract gives for itself: the one it bears and those on which it was signed."""

import re
from dataclasses import dataclass

from lexdesk.answers.values.findings import NEAR_MISS, log_odds, probability
from lexdesk.answers.values.parts import INSTRUMENT, Parts
from lexdesk.answers.values.wording import Range, Wording, outside_brackets
from lexdesk.core.dates import BLANK, DateMention, find_dates

_LEAD = r"(?:[ ,:_(\[]|\b(?:as|of|at|on|from|the|this|that|day|and|is|date)\b)*$"
_MADE = re.compile(
    r"(?:\b(?:dated?|made|entered(?: into| in to)?|executed|signed|concluded|restated|agreed(?: to)?|as of)\b"
    rf"(?: for reference(?: purposes(?: only)?)?| (?:in|at) [\w ,.]{{2,40}}?)?"
    rf"(?:,? (?:and |to be |is )*effective)?|\bthis){_LEAD}"
)
_EFFECTIVE = re.compile(rf"\b(?:effective|effect|commenc\w+|begin\w*|start\w*|force){_LEAD}")
_OTHER_PURPOSE = re.compile(
    r"(?:\b(?:expir\w+|until|through|thru|ending|ends?|terminat\w+|due|birth|by|before|after|than|revised|rev|updated"
    rf"|version|printed|filed|amended|adopted|delivery|invoice|payment|meeting|originally \w+)"
    rf"\b\.?|source:.{{0,80}}){_LEAD}"
)
_INSTRUMENT = re.compile(
    rf"\b(?:{INSTRUMENT}|letter|proposal|quot(?:e|ation)|resolution|plan|note|prospectus|attorney|bid|rfp|statement)\b"
)
_DETERMINER = re.compile(r"\b(?:this|that certain|the|an?|to|their|its|said|under|of)\b")
_SELF_DEFINED = re.compile(r"\([^()]{0,40}(?:this \"|\"this |amendment\"|addendum\")")
_OWN_VERB = re.compile(r"(?<!which )(?<!that )\b(?:is|are|shall|will|becomes?)\b")
_SIGNED_ON = re.compile(rf"(?:\b(?:dated?|signed|executed)\b|\bthis|\bon|\bas of){_LEAD}")
_PLACE_OF_SIGNING = re.compile(r"[A-Z][\w/-]+(?: [A-Z]\w+)?, (?:the |on )?")
_BLANK_DATE = re.compile(rf"\b(?:as of|dated|(?:made|into) on)(?: the| this)? ?(?P<blank>{BLANK})")
_UNDATED = re.compile(r"(?i)\bdated?:? ?_{3,}(?![ _]*\w*\d)|\bdated?:(?=[\t\n ]*(?:[a-z]+:|$))")


@dataclass(frozen=True, slots=True)
class OwnDate:
    place: Range
    mention: DateMention
    score: float
    is_start: bool = False  # the contract says that it takes effect then, and not that it was made then


def dates_in(wording: Wording, within: Range) -> list[tuple[Range, DateMention]]:
    mentions = find_dates(wording[within])
    return [(Range(within.start + one.start, within.start + one.end), one) for one in mentions]


def borne_dates(wording: Wording, parts: Parts) -> list[OwnDate]:
    """Candidates for the date that the contract bears, the likeliest first."""
    zones = [Range(max(parts.start, parts.preamble.start - 6000), parts.preamble.end), *parts.signatures]
    zones += [Range(parts.start, min(parts.start + 1500, len(wording.text)))]
    zones += [sentence for sentence, _ in wording.likeliest("agreement_date", 5, 2 * NEAR_MISS)]
    mentions = {place.end: (place, mention) for zone in zones for place, mention in dates_in(wording, zone)}
    for blank in _BLANK_DATE.finditer(wording.lower, *(parts.opening or Range(0, 0))):
        place = Range(*blank.span("blank"))
        if not any(other.start < place.end + 15 and place.start < other.end for other, _ in mentions.values()):
            mentions[place.end] = (place, DateMention(*place, ()))
    dates = [_weighed(wording, parts, *found) for found in mentions.values()]
    return sorted(dates, key=lambda one: (-one.score, one.place))


def signature_dates(wording: Wording, parts: Parts) -> tuple[list[OwnDate], bool]:
    """The dates beside the signatures, and whether some signature is still undated."""
    dates = []
    for block in parts.signatures:
        for place, mention in dates_in(wording, block):
            before = wording.before(place.start, 60)
            line = wording.layout[wording.line_at(place.start).start : place.start]
            is_signed_on = _SIGNED_ON.search(before) or _PLACE_OF_SIGNING.fullmatch(line) or mention.in_figures
            if (
                (is_signed_on or _stands_alone(wording, place))
                and not _OTHER_PURPOSE.search(before)
                and not _is_start(before)
                and not dates_another(wording, place)
            ):
                dates.append(OwnDate(place, mention, 0.0))
    whole = [one for one in dates if one.mention.readings]
    has_blank = len(whole) < len(dates) or any(_UNDATED.search(wording.layout, *block) for block in parts.signatures)
    return whole, has_blank and len(whole) < 2


def dates_another(wording: Wording, place: Range) -> bool:
    """True of the date in "amends the Supply Agreement dated 1 May 2019", which is not this contract's."""
    start = max(wording.sentence_at(place.start).start, place.start - 300)
    before = wording.lower[start : place.start]
    plain = outside_brackets(before)
    names = list(_INSTRUMENT.finditer(plain))
    if not names or _OWN_VERB.search(plain, names[-1].end()) or _SELF_DEFINED.search(before, names[-1].end()):
        return False
    if _stands_alone(wording, place) or re.search(r"\bdate ?:[ _]*$", plain):
        return False
    if len(names) < 3 and plain.startswith("this") and _SELF_DEFINED.match(wording.after(place.end, 70).lstrip(", ")):
        return False
    head = plain[: names[-1].start()]
    determiners = [word for word in _DETERMINER.findall(head[-110:]) if word != "of"]
    if not determiners or determiners[-1] == "this":
        return False
    return not (determiners == ["the"] and head.lstrip().startswith("the") and len(names) == 1)


def _weighed(wording: Wording, parts: Parts, place: Range, mention: DateMention) -> OwnDate:
    before = wording.before(place.start, 90)
    is_made = bool(_MADE.search(before))
    is_start = _is_start(before)
    in_opening = bool(parts.opening and parts.opening.holds(place.start))
    at_head = parts.front.holds(place.start) or parts.start <= place.start < parts.start + 1500
    odds = -1.5 + 0.5 * log_odds(wording.score_at("agreement_date", place.start))
    if in_opening:
        odds += 4.2 if is_start else 5.5 if is_made else 2.5
    elif at_head:
        odds += 2.5 if is_start else 4.0 if is_made or _stands_alone(wording, place) else 0.5
    else:
        odds += 0.0 if is_start else 1.5 if is_made else 0.0
    odds -= 6 * dates_another(wording, place) + 4 * bool(_OTHER_PURPOSE.search(before))
    odds -= 3 * ("whereas" in wording.lower[wording.sentence_at(place.start).start : place.start] and not in_opening)
    odds -= 6 * (place.start < parts.start)
    odds -= 4 * bool(parts.attachment_at(place.start) and not parts.is_signing(place.start))
    return OwnDate(place, mention, probability(odds), is_start)


def _is_start(before: str) -> bool:
    is_also_made = re.search(r"\b(?:made|entered|dated|executed|signed)\b[^.,\d]{0,40}$", before)
    return bool(_EFFECTIVE.search(before)) and not is_also_made


def _stands_alone(wording: Wording, place: Range) -> bool:
    before, after = wording.layout[max(place.start - 1, 0) : place.start], wording.layout[place.end : place.end + 1]
    return before in "\n\t" and after in "\n\t"
