"""When the initial term ends: on a stated day, so long after its start, or never."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from lexdesk.answers.values.clauses import PLAINLY, Clause, clause_answer, weigh_clauses
from lexdesk.answers.values.dating import ABOUT_THE_CONTRACT, BEGINS
from lexdesk.answers.values.findings import BLANK_OR_REDACTED, Finding
from lexdesk.answers.values.forms import entries, label
from lexdesk.answers.values.lengths import Length, lengths_in
from lexdesk.answers.values.parts import INSTRUMENT
from lexdesk.answers.values.reckoning import BY_EVENT, Calendar, Phrase, counted, explained
from lexdesk.answers.values.wording import Range
from lexdesk.core.answer import Answer
from lexdesk.core.dates import BLANK
from lexdesk.core.fields import PERPETUAL

FIELD = "expiration_date"
_CUE = re.compile(
    r"initial term (?:of|shall|will|is)|term of this|term hereof|(?:shall|will) (?:expire|remain in (?:full )?(?:force|effect)"
    r"|continue (?:in (?:full )?(?:force|effect)|for|until|through))|expires|continues (?:for|until)|remains in (?:force|effect)"
)
_PLAIN = re.compile(
    rf"(?:\bterm\"? (?:of (?:this|the) (?:[\w-]+ ){{0,3}}?{INSTRUMENT}|hereof)|(?:^|, )(?:the|its) \"?(?:initial )?term\"?"
    rf"|(?:^|, |\) )(?:this|the) (?:[\w-]+ ){{0,3}}?{INSTRUMENT})(?: ?\([^()]{{0,50}}\))?,? (?:(?:shall|will|is|be|becomes?|automatically) ){{0,3}}"
    r"(?:commence|begin|start|effective|continue|remain|expire|run|last|end|have an? (?:initial )?term|in (?:full )?(?:force|effect)"
    r"|for\b|takes? effect|comes? into|valid|terminates? on|(?<=be )|(?<=is ))"
)
_RENEWAL = re.compile(
    r"\b(?:(?:automatic\w*|shall|will|may|can|to|be) ){1,4}(?:renew|be extended|extend (?:for (?:an? )?(?:add|succ|furth)|th|auto))"
    r"|\brenew(?:s|ing|able)\b|extend[ai]ble|automatic\w* (?:renew|exten)|\bwith (?:\w+ ){0,4}?(?:option|renewal)|after which"
    r"|(?:[;,]|\band) thereafter|\bfollowed by|\bprovided,? (?:however|that)"
)
_ENDS = re.compile(
    r"\b(?:until|till|through(?: and (?:including|until))?|thru|(?:up )?to(?: and including)?|end(?:s|ing)?|expir(?:es?|ing|ation|y)"
    r"|terminat(?:es?|ing)|conclud(?:es?|ing)|cease|lapse|(?<=[-–] )|(?<=[-–]))"
    r"(?: automatically| in (?:its|their) entirety| and be of no further force (?:and|or) effect)?"
    r"(?:,? (?:unless|subject to|if not)[^,]{0,120},| ?\([^()]{0,120}\))?(?: date)?(?: (?:is|shall be|will be))?"
    r"(?:,? (?:at )?(?:\d\d?(?::\d\d)? ?[ap]\.?m\.?|midnight|(?:the )?close of business|the end of the day)[\w ,.()]{0,35}?)?"
    r"(?P<choice>,? (?:(?:up)?on |at )?(?:the )?(?:earlier|earliest|sooner|first|later|latest|last)(?: date)?(?: to occur)?(?: of\b|:).{0,250})?"
    r"(?:[ ,:_]|\b(?:on|as|of|at|upon|the|that|date|day|which|is|effective|with|effect|from(?= the date which))\b)*$"
)
_LATEST = re.compile(r"(?:no event|not?|case) (?:\w+ ){0,4}?(?:later than|beyond|after) (?:the )?$")
_PERIOD_BEFORE = re.compile(
    r"(?:\b(?:for|of|is|be|have|has|continues?|lasts?|runs?|extends?|means?|after|expires?|terminates?|ends?)|\bterm\"?|:|\))"
    r"(?: (?:an?|the|at least|initial|minimum|maximum|period|total|up to|exactly))* $"
)
_PERIOD_AFTER = re.compile(
    r"[ )]*(?:initial |fixed )?(?:term|period|agreement|contract|engagement|lease|subscription)\b"
)
_FROM = re.compile(
    r"(?: (?:period|term|in duration))?[ ,]*(?:\([^()]{0,60}\)[ ,]*)?(?:(?:immediately|calculated|measured) )?"
    r"(?:(?P<after>from and after|from|after|following)|(?:commencing|beginning|starting|effective|as of)(?: with)?)\b"
)
_THAT_DAY = re.compile(r" (?:such|that|said|this) (?:effective )?date")
_ENDLESS = re.compile(
    r"perpetu|indefinite|no (?:fixed|set|definite) (?:term|expir)|unlimited (?:period|duration|term)"
    r"|(?:until|unless)(?: and until)?(?: such time as)?(?: (?:it|this agreement|the agreement) (?:is|shall be|has been))?"
    r"(?: (?:otherwise|earlier|sooner|its|the))? (?:terminated|cancell?ed|termination(?! of (?!this)| or expir| date))"
    r"|until (?:\w+ ){1,4}?(?:terminates?|gives?|provides?) "
)
_UNTIL_EVENT = re.compile(
    r"(?:until|through|expires? (?:up)?on|terminates? (?:up)?on|ends? (?:up)?on|ending (?:up)?on)(?! (?:\w+ ){0,5}?(?:terminat|cancel|gives?|provides?))"
    r"|(?:so|as) long as|duration of|co-?termin|for the (?:term|life|period)"
)
_END_LABEL = label(
    r"(?:(?:contract|agreement|term|initial term|subscription|service|order|lease) )?(?:end|expiration|expiry|termination) date"
)
_TERM_LABEL = label(
    r"(?:(?:initial|contract|agreement|subscription|service|order|license|lease) ){0,2}(?:term(?: length)?|period|duration)"
)
_TERM_NAME = re.compile(r"\b(?:for|during|of) the ((?:[A-Z]\w+ ){0,2}(?:Term|Period))\b")


class Term:
    def __init__(self, calendar: Calendar, start: Finding | None) -> None:
        self._calendar, self._wording = calendar, calendar.wording
        self._start = start or Finding(missing="the contract gives no start to count from")

    def answer(self) -> Answer:
        clauses = weigh_clauses(self._wording, self._calendar.parts, FIELD, self._read, _CUE, self._entries())
        return clause_answer(self._wording, FIELD, clauses)

    def _read(self, sentence: Range) -> Clause:
        text = self._wording.lower[sentence.start : sentence.end]
        renewal = _RENEWAL.search(text, 25)
        initial = Range(sentence.start, sentence.start + renewal.start()) if renewal else sentence
        is_plain = bool(_PLAIN.search(text)) and not re.match(
            r"thereafter|(?:upon|after|at|following) (?:the )?(?:expir|end|init)|if |in the event", text
        )
        if finding := self._fixed_end(initial) or self._by_name(initial):
            return Clause(sentence, self._checked(finding), (PLAINLY if finding.values else 2.0) * is_plain)
        if re.search(rf"(?:until|through|for|period of|term of|expire on|end on) (?:the )?{BLANK}", text):
            return Clause(sentence, Finding(missing=BLANK_OR_REDACTED), 1.0 * is_plain)
        endless = _ENDLESS.search(self._wording.lower, *initial)
        if endless and not _UNTIL_EVENT.search(self._wording.lower, *initial) and ABOUT_THE_CONTRACT.search(text):
            finding = Finding((PERPETUAL,), (Range(*endless.span()),)).noting(basis="it runs until a party ends it")
            return Clause(sentence, finding, 3.0 * is_plain)
        return Clause(sentence, Finding(missing=BY_EVENT), 0.0 if is_plain else -1.0)

    def _fixed_end(self, within: Range) -> Finding | None:
        phrases = self._calendar.phrases(within)
        periods = [one for one in lengths_in(self._wording, within) if self._is_term(one)]
        ends = [end for phrase in phrases if (end := self._as_end(phrase, within))]
        if known := [end for end in ends if end.values]:
            start = self._start_in(within)
            stated = known[0].noting(
                term_length=str(periods[0].mention.readings[0]) if periods and periods[0].mention.readings else ""
            )
            return stated if "term_start" in stated.details else stated.noting(term_start=" or ".join(start.values))
        if periods:
            return self._counted(periods[0], within)
        return ends[0] if ends else None

    def _as_end(self, phrase: Phrase, within: Range) -> Finding | None:
        before = self._wording.lower[max(phrase.place.start - 350, within.start) : phrase.place.start]
        if _LATEST.search(before):
            return phrase.day.noting(basis="the latest day; it may end sooner")
        if not (cue := _ENDS.search(before)) or re.search(
            r"(?:prior|subject|pursuant|respect) $", before[: cue.start()]
        ):
            return None
        if (
            not phrase.is_literal
            and not phrase.day.details.get("term_length")
            and phrase.day.values == self._start.values
        ):
            return None
        if re.match(r"[^:(]*?\b(?:lat|last)", cue["choice"] or "") or re.search(
            r"whichever (?:\w+ ){1,2}lat", self._wording.lower[phrase.place.end : within.end]
        ):
            return phrase.day.doubting("it ends on the later of this day and another event")
        return phrase.day.noting(basis="the latest day; it may end sooner" if cue["choice"] else "")

    def _is_term(self, length: Length) -> bool:
        before = self._wording.before(length.place.start, 60)
        if not length.is_period or re.search(
            r"additional|successive|further|subsequent", before[-30:] + length.mention.qualifiers
        ):
            return False
        return bool(_PERIOD_BEFORE.search(before) or _PERIOD_AFTER.match(self._wording.lower, length.place.end))

    def _counted(self, length: Length, within: Range) -> Finding:
        lower = self._wording.lower
        anchor = _FROM.match(lower, length.place.end, within.end)
        if anchor and not _THAT_DAY.match(lower, anchor.end()):
            phrase = self._calendar.day_after(anchor.end(), within.end)
            start = phrase.day if phrase else Finding(missing=BY_EVENT)
        else:
            start = self._start_in(within)
        is_after = bool(anchor and anchor["after"]) or lower.startswith(" thereafter", length.place.end)
        end = counted(start, length.mention.readings, length.place, first_day_counts=not is_after)
        if (
            re.search(r"whichever (?:\w+ ){1,2}(?:lat|long)|(?:later|longer) of", lower[within.start : within.end])
            and "signature" not in lower[within.start : within.end]
            and end.values
        ):
            return end.doubting("it ends on the later of this day and another event")
        return end

    def _start_in(self, within: Range) -> Finding:
        if not (begins := BEGINS.search(self._wording.lower, *within)):
            return self._start
        phrase = self._calendar.day_after(begins.end(), within.end)
        is_dated = re.match(r" ?(?:on|upon|as of|from|with|when|at|after|once)\b", self._wording.after(begins.end(), 8))
        return phrase.day if phrase else Finding(missing=BY_EVENT) if is_dated else self._start

    def _by_name(self, within: Range) -> Finding | None:
        """Follows "for the Initial Term" to where that is defined."""
        for name in _TERM_NAME.findall(self._wording[within]):
            if match := re.search(rf"\"{name.lower()}\"(?: shall)? means?", self._wording.lower):
                return self._fixed_end(Range(match.start(), self._wording.sentence_at(match.end()).end))
        return None

    def _checked(self, finding: Finding) -> Finding:
        starts = finding.details.get("term_start", "").split(" or ")
        if (
            finding.values
            and all(starts)
            and max(map(date.fromisoformat, finding.values)) <= date.fromisoformat(min(starts))
        ):
            return finding.doubting("it is no later than the start")
        return finding

    def _entries(self) -> Iterator[Clause]:
        everywhere = Range(0, len(self._wording.text))
        for name, cells in entries(self._wording, _END_LABEL, everywhere):
            if end := next(filter(None, (self._calendar.day_after(*cell) for cell in cells)), None):
                is_insurance = re.search(r"policy|insur|notary|commission", self._wording.before(name.start, 300))
                finding = end.day.noting(term_start=" or ".join(self._start.values))
                yield Clause(Range(name.start, end.place.end), finding, 0 if is_insurance else PLAINLY + 0.5)
        for name, cells in entries(self._wording, _TERM_LABEL, everywhere):
            for cell in cells:
                if cell.end - cell.start < 70 and not ABOUT_THE_CONTRACT.search(self._wording.lower, *cell):
                    lengths = [one for one in lengths_in(self._wording, cell) if one.place.start == cell.start]
                    if finding := self._fixed_end(cell) or (lengths and self._counted(lengths[0], cell)):
                        yield Clause(Range(name.start, cell.end), finding, PLAINLY)
                        break
