"""Works out the day that a phrase means: a date, a defined term, "the date hereof", or a count from one of those."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from lexdesk.answers.values.date_order import DateOrder
from lexdesk.answers.values.findings import BLANK_OR_REDACTED, FOUND, Finding
from lexdesk.answers.values.forms import entries, label
from lexdesk.answers.values.own_dates import borne_dates, dates_another, dates_in, signature_dates
from lexdesk.answers.values.parts import Parts
from lexdesk.answers.values.wording import Range, Wording
from lexdesk.core.dates import BLANK, DateMention, spell_date
from lexdesk.core.durations import Duration, DurationMention, find_durations
from lexdesk.core.numbers import CARDINAL, ORDINAL, number

BY_EVENT = "it depends on an event that the contract does not date"
DEFINED_ELSEWHERE = "the definition points to another place or another agreement"
_THIS = r"(?:this|the) (?:[\w-]+ ){0,3}?(?:agreement|contract|amendment|addendum|lease|letter|order(?: form)?|mou)\b"
_SIGNING = r"(?:sign(?:ed|ing|atures?|s)|execut(?:ed|ion|es))"
_STATED = r"(?:set (?:forth|out)|written|stated|shown|indicated|specified|noted|listed|referenced|appearing)"
_LAST = r"(?:last|later|latest)"
_REFERENCE = re.compile(
    rf"(?P<borne>(?:date|day)(?: and (?:the )?(?:year|date))? (?:first|hereinabove|above|(?:as )?{_STATED}"
    r" (?:first|above|at the (?:top|beginning|head)|in the (?:preamble|first|intro)|on the (?:first|cover)))"
    r"(?: (?:above|written|set|forth|out|stated|mentioned|appearing))*|(?<!effective )date hereof"
    rf"|(?<!effective )date of {_THIS}(?!'s| is (?:signed|executed))|agreement date(?!d)"
    rf"|(?<=anniversary of ){_THIS}(?!'s| (?:effective |start )?date))"
    rf"|(?P<signed>(?:{_LAST} (?:of the (?:two )?)?)?(?:date|day)s? (?!after|following|before|prior)"
    rf"(?:(?:[\w']+ ){{0,9}}?{_SIGNING}(?: (?:of {_THIS}|hereof|below))?|(?:last )?{_STATED} below)"
    rf"|{_LAST} (?:of the )?(?:\w+ ){{0,2}}?(?:signature(?: dates?)?|dates? (?:\w+ ){{0,2}}?below)"
    r"|(?:signing|signature) date|(?<=on )(?:(?:the )?completion of )?(?:the |its )?(?:full |mutual |final )?"
    rf"(?:execution|signing|signature)(?! date)(?: (?:of {_THIS}|hereof))?|(?:when|once) (?:[\w']+ ){{0,6}}?{_SIGNING})"
)
_SIGNING_OF_ANOTHER = re.compile(
    r" (?:and delivery )?of (?!this|the (?:agreement|contract|last|parties)|both|each|all)| an? "
)
_TERM = re.compile(
    r"\b(?:(?!The\b|THE\b|This\b)[A-Z][\w-]* ){1,4}(?:Date|DATE)\b|\b(?i:(?:effective|commencement|start) date)\b"
)
_LEADING_WORDS = re.compile(r"(?i)^.*\b(?:the|on|of|from|after|such|its)\s")
_COUNTED_FROM = re.compile(
    r"[ ,]*(?:\([^()]{0,50}\),? )?(?:period |term )?(?:immediately |next )?(?:from and after|from|after|following"
    r"|subsequent to)(?: and including)?(?: the| such)? ?"
)
_ANNIVERSARY = re.compile(
    rf"(?:(?P<count>{ORDINAL}|{CARDINAL}|\d{{1,2}} ?(?:st|nd|rd|th)?)(?: ?\([^()]{{1,8}}\))?[ -]"
    rf"(?:(?P<unit>year|month|annual)s? )?|(?P<blank>{BLANK}) ?)?"
    r"anniversary(?: date)? (?:of|from|following|after) (?:the )?$"
)
_DAY_AFTER = re.compile(r"\bday (?:immediately )?(?P<way>after|following|before|preceding|prior to) (?:the )?$")
_MONTH_EDGE = re.compile(r"\b(?:first|last|end)(?: day)? of the (?:\w+ ){0,2}?(?:month|quarter|year) (?:\w+ ){0,3}$")
_MEANS = (
    r"\"?(?: (?:of|for) (?:this|the)(?: \w+){1,3}?)?(?: \([^()]{0,50}\))?[,:]? "
    r"(?:shall (?:mean|be)|means?|is|will be|(?:shall have|has) the meaning)\b:?"
)
_OPENS_DEFINITION = re.compile(
    r"\((?:[^()]{0,55}\"|(?:hereinafter [\w ]{0,30})?(?:the )?)$|,? ?hereinafter [\w ,]{0,30}\"?$"
    r"|(?<!on)(?<!\bof)(?<!from)(?<!after),? the \"$"
)
_NAMES_THAT_DAY = re.compile(r"which (?:date )?(?:is|shall be)(?: deemed)? (?:the )?$")
_USED_IN_QUOTES = re.compile(r"\b(?:upon|on|of|from|after) the \"$")
_ONLY_FILLER = re.compile(
    r"(?:[ ,:_\"]|\b(?:the|on|as|of|at|that|this|which|is|upon|from|date|defined|later|latest|and|including)\b)*"
)
_HOUR = re.compile(r"(?:\d\d?:\d\d|midnight).{0,45}?\bon\b")
_THAT_IS = re.compile(r"(?:i\.e\.|being|namely|which is),? $")
_CHOICE = re.compile(r"\b(?:earlier|earliest|later|latest|first|last) (?:to occur |date )?of\b(?! the day)|whichever")


@dataclass(frozen=True, slots=True)
class Phrase:
    place: Range
    day: Finding
    is_literal: bool = False


class Calendar:
    """A day is a Finding: no values if it is blank or hangs on an event, two if it can be read two ways."""

    def __init__(self, wording: Wording, parts: Parts, order: DateOrder) -> None:
        self.wording, self.parts, self._order = wording, parts, order
        self.candidates = borne_dates(wording, parts)
        self._terms: dict[str, Phrase | None] = {}

    def stated(self, place: Range, mention: DateMention) -> Finding:
        readings, reason = mention.readings, ""
        if len(readings) > 1:
            readings, reason = self._order.settle(readings)
        doubt = f"“{self.wording[place]}” can be read month first or day first" if len(readings) > 1 else ""
        values = tuple(reading.isoformat() for reading in readings)
        finding = Finding(values, (place,), doubt=doubt, missing="" if values else BLANK_OR_REDACTED)
        return finding.noting(date_order=reason)

    @cached_property
    def signed(self) -> Finding:
        """The day of the last signature."""
        dates, is_undated = signature_dates(self.wording, self.parts)
        days = [self.stated(one.place, one.mention) for one in dates]
        if not days:
            return Finding(missing="the signatures are not dated")
        last = max(days, key=lambda day: max(day.values))
        last = replace(last, rests_on=(*last.rests_on, *(one.place for one in dates)))
        last = explained(last, "last signature")
        return last.doubting("a signature is not dated") if is_undated else last

    @cached_property
    def borne(self) -> Finding | None:
        """The date at the contract's head."""
        for one in self.candidates:
            if one.score >= FOUND and not self._is_beside_signature(one.place):
                return self.stated(one.place, one.mention)
        return None

    def phrases(self, within: Range) -> list[Phrase]:
        """Each phrase that names a day, in order, with any count that leads up to it."""
        found = [Phrase(place, self.stated(place, mention), True) for place, mention in dates_in(self.wording, within)]
        for phrase in self._references(within):
            if all(phrase.place.end <= one.place.start or one.place.end <= phrase.place.start for one in found):
                found.append(phrase)
        durations = find_durations(self.wording[within]) if found else []
        return sorted((self._with_count(one, within, durations) for one in found), key=lambda one: one.place)

    def defined(self, term: str) -> Phrase | None:
        """The day that a term such as "Effective Date" stands for, and the words that define it."""
        key = term.lower()
        if key not in self._terms:
            self._terms[key] = None  # a term defined by itself has no meaning
            meanings = sorted(self._definitions(key), key=self._precedence)
            self._terms[key] = meanings[0] if meanings else None
        return self._terms[key]

    def day_after(self, offset: int, end: int) -> Phrase | None:
        """The phrase that directly follows words like "commences on"."""
        phrases = self.phrases(Range(offset, end))
        if not phrases:
            return None
        lead = self.wording.lower[offset : phrases[0].place.start]
        if _CHOICE.search(lead) and len(lead) < 50:
            return self.choose(lead, phrases, Range(offset, end))
        if _ONLY_FILLER.fullmatch(_HOUR.sub("", lead)) and (phrases[0].day.values or len(phrases) == 1):
            return phrases[0]
        named = (one for one in phrases[:2] if _THAT_IS.search(self.wording.before(one.place.start, 12)))
        return next(named, phrases[0] if _ONLY_FILLER.fullmatch(lead) else None)

    def day_in(self, cells: list[Range]) -> Phrase | None:
        """A written date comes first, since the cell beside a label may be the next label."""
        phrases = filter(None, (self.day_after(*cell) for cell in cells))
        return min(phrases, key=lambda phrase: not phrase.is_literal, default=None)

    def choose(self, lead: str, phrases: list[Phrase], within: Range) -> Phrase:
        """The earlier or later of two days. If one of them is unknown, the other is only a bound."""
        known = [phrase for phrase in phrases[:2] if phrase.day.values]
        if not known:
            return phrases[0]
        pick = max if re.search(r"lat|last", lead) else min
        chosen = pick(known, key=lambda phrase: phrase.day.values)
        if len(known) == 2 or not re.search(r"\b(?:or|and)\b", self.wording.lower[within.start : within.end]):
            return chosen
        return replace(chosen, day=chosen.day.doubting("an event that the contract does not date may change it"))

    def _is_beside_signature(self, place: Range) -> bool:
        head = self.parts.opening or self.parts.preamble
        return self.parts.is_signing(place.start) and place.start > head.end

    def _references(self, within: Range) -> Iterator[Phrase]:
        for match in _TERM.finditer(self.wording.text, *within):
            if _NAMES_THAT_DAY.search(self.wording.before(match.start(), 40)):
                continue
            term = _LEADING_WORDS.sub("", match[0])
            is_quoted = self.wording.text[match.end() : match.end() + 2].lstrip(",.").startswith('"')
            is_used = not is_quoted or _USED_IN_QUOTES.search(self.wording.before(match.end() - len(term), 14))
            if is_used and " " in term and (day := self._meaning(term)):
                yield Phrase(Range(match.end() - len(term), match.end()), day)
        for match in _REFERENCE.finditer(self.wording.lower, *within):
            if match["borne"]:
                day = explained(self.borne, "date of the contract") if self.borne else self.signed
            elif _SIGNING_OF_ANOTHER.match(self.wording.lower, match.end()):
                continue
            else:
                day = self._signed_or_borne()
            yield Phrase(Range(*match.span()), day)

    def _signed_or_borne(self) -> Finding:
        """Undated signatures are taken to bear the contract's own date."""
        if self.signed.values or not self.borne:
            return self.signed
        return explained(self.borne, "date of the contract")

    def _meaning(self, term: str) -> Finding | None:
        definition = self.defined(term)
        if definition and definition.day.missing != DEFINED_ELSEWHERE:
            return explained(definition.day, term.title())
        if term.lower() in ("effective date", "agreement date", "contract date"):
            return explained(self.borne, "date of the contract") if self.borne else self.signed
        if term.lower() in ("execution date", "signing date", "signature date"):
            return self._signed_or_borne()
        return Finding(missing=f"the contract does not date the {term.title()}")

    def _precedence(self, meaning: Phrase) -> tuple[bool, bool, int]:
        at = meaning.place.start
        is_outside = at < self.parts.start or bool(self.parts.attachment_at(at))
        says_where = meaning.day.missing == DEFINED_ELSEWHERE
        return (
            says_where,
            is_outside,
            at if meaning.day.values or meaning.day.missing == BLANK_OR_REDACTED else at + 10**7,
        )

    def _definitions(self, term: str) -> Iterator[Phrase]:
        wording, name = self.wording, re.escape(term)
        for index, match in enumerate(re.finditer(rf"{name}(?:(?P<means>{_MEANS})|[,.]?\"|(?= ?\)))", wording.lower)):
            sentence, before = wording.sentence_at(match.start()), wording.before(match.start(), 70)
            if index > 40 or not re.search(r"(?:[\"(.:\d)]|\bthe|^) ?$", before):
                continue
            if match["means"] and re.search(r"\b(?:at|of|on|from|after|before|to|since|following) the $", before):
                continue
            if match["means"]:
                yield self._defined_ahead(Range(match.end(), max(sentence.end, match.end())), sentence)
            elif opened := _OPENS_DEFINITION.search(before):
                yield self._defined_behind(
                    Range(sentence.start, max(match.start() - len(opened[0]), sentence.start)), sentence
                )
        labelled = rf"(?:(?:agreement|contract|order|subscription|service) )?{name}(?: for [\w ]{{1,45}}(?=:))?"
        for named, cells in entries(wording, label(labelled)):
            if phrase := self.day_in(cells):
                yield phrase
            elif cells and re.fullmatch(BLANK, wording.lower[slice(*cells[0])]):
                yield Phrase(Range(named.start, cells[0].end), Finding(missing=BLANK_OR_REDACTED))

    def _defined_ahead(self, meaning: Range, sentence: Range) -> Phrase:
        if phrase := self.day_after(*meaning):
            return phrase
        text = self.wording.lower[meaning.start : meaning.end]
        if re.match(r".{0,40}\b(?:set (?:forth|out)|given|specified|ascribed|defined|stated|shown|assigned)\b", text):
            return Phrase(sentence, Finding(missing=DEFINED_ELSEWHERE))
        return Phrase(sentence, Finding(missing=BLANK_OR_REDACTED if re.match(f" ?{BLANK}", text) else BY_EVENT))

    def _defined_behind(self, meaning: Range, sentence: Range) -> Phrase:
        every = self.phrases(meaning)
        phrases = [one for one in every if not (one.is_literal and dates_another(self.wording, one.place))]
        if every and every[-1] not in phrases and every[-1].place.end + 3 > meaning.end:
            return Phrase(sentence, Finding(missing=DEFINED_ELSEWHERE))
        text = self.wording.lower[meaning.start : meaning.end]
        if phrases:
            last = phrases[-1]
            gap = self.wording.lower[last.place.end : meaning.end]
            choice = _CHOICE.search(text)
            if choice and (rivals := [one for one in phrases if one.place.start > meaning.start + choice.start()]):
                last = self.choose(choice[0], rivals, Range(meaning.start + choice.start(), meaning.end))
            if not re.search(r"\b(?:effective(?! date)|commenc\w+|upon|when|until)\b", gap):
                return last
        if blank := re.search(rf"({BLANK}|as of|\d\d),?[ ,]*$", text):
            place = Range(meaning.start + blank.start(1), meaning.start + blank.end(1))
            return Phrase(place, Finding(rests_on=(place,), missing=BLANK_OR_REDACTED))
        return Phrase(sentence, Finding(missing=BY_EVENT))

    def _with_count(self, phrase: Phrase, within: Range, durations: list[DurationMention]) -> Phrase:
        start, end = phrase.place
        before = self.wording.lower[max(start - 70, within.start) : start]
        if match := _ANNIVERSARY.search(before):
            length = Duration(number(match["count"] or "1"), "M" if match["unit"] == "month" else "Y")
            place = Range(start - len(match[0]), end)
            anniversary = Phrase(place, counted(phrase.day, () if match["blank"] else (length,), place))
            return self._with_count(anniversary, within, [])
        for duration in durations:
            place = Range(within.start + duration.start, end)
            if _COUNTED_FROM.fullmatch(self.wording.lower, within.start + duration.end, start):
                if duration.in_business_days:
                    return Phrase(place, Finding(missing="it is counted in business days"))
                return self._with_count(Phrase(place, counted(phrase.day, duration.readings, place)), within, [])
        if match := _DAY_AFTER.search(before):
            place = Range(start - len(match[0]), end)
            days = 1 if match["way"] in ("after", "following") else -1
            return Phrase(
                place, replace(counted(phrase.day, (Duration(days, "D"),), place), details=phrase.day.details)
            )
        if match := _MONTH_EDGE.search(before):
            return Phrase(Range(start - len(match[0]), end), edge_of_period(phrase.day, match[0]))
        return phrase


def explained(day: Finding, name: str) -> Finding:
    """The day with a step that says what it is."""
    if not day.values:
        return day
    step = f"{name} = {_spelt(day.values)}"
    return day if step in day.steps else replace(day, steps=(*day.steps, step))


def starting(end: Finding, start: Finding) -> Finding:
    return end.noting(term_start=start.values[0]) if len(start.values) == 1 else end


def counted(start: Finding, lengths: tuple[Duration, ...], place: Range, *, first_day_counts: bool = False) -> Finding:
    """The day so long after `start`. A period that begins on a day ends on the eve of its anniversary."""
    if not lengths:
        return Finding(missing=BLANK_OR_REDACTED)
    noted = start.noting(term_length=str(lengths[0])).resting_on(place)
    if not start.values:
        return noted.noting(first_day="" if first_day_counts else "not counted")
    days = [date.fromisoformat(value) for value in start.values]
    if any(day.year + length.approximate_days / 365 > date.max.year - 3 for day in days for length in lengths):
        return Finding(missing="the length is past all reckoning")
    ends = tuple(dict.fromkeys(_end(day, length, first_day_counts).isoformat() for day in days for length in lengths))
    step = f"{_spelt(start.values)} + {' or '.join(map(str, lengths))}{', counting the first day' * first_day_counts}"
    step = step.replace("+ -1 days", "− 1 day")
    noted = starting(replace(noted, values=ends, steps=(*start.steps, f"{step} = {_spelt(ends)}")), start)
    return noted.doubting("the words and the figures of the length differ") if len(lengths) > 1 else noted


def edge_of_period(day: Finding, words: str) -> Finding:
    """Reckons "the first day of the month after" and "the last day of the year in which"."""
    is_next = bool(re.search(r"following|after|next", words))
    is_first = words.startswith("first")
    if not day.values:
        return day
    if "quarter" in words or re.search(r"(?:fiscal|contract|lease|second|third|full) ", words) or is_first > is_next:
        return Finding(missing="it is counted in periods that the contract defines")
    period = Duration(1, "M" if "month" in words else "Y")
    firsts = [date.fromisoformat(value).replace(day=1) for value in day.values]
    firsts = [(one if period.unit == "M" else one.replace(month=1)) + period.delta * is_next for one in firsts]
    values = tuple((one if is_first else period.last_day_from(one)).isoformat() for one in firsts)
    name = f"{'first' if is_first else 'last'} day of {'the next' if is_next else 'that'} {str(period)[2:]}"
    return explained(replace(day, values=values), name)


def _end(start: date, length: Duration, first_day_counts: bool) -> date:
    return length.last_day_from(start) if first_day_counts else start + length.delta


def _spelt(values: tuple[str, ...]) -> str:
    return " or ".join(spell_date(date.fromisoformat(value)) for value in values)
