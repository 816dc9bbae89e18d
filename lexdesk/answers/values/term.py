"""When the initial term ends: on a stated day, so long after its start, or never."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta

from lexdesk.answers.values.clauses import PLAINLY, Clause, Cue, clause_answer, weigh_clauses
from lexdesk.answers.values.dating import ABOUT_THE_CONTRACT, BEGINS, ON_AN_EVENT
from lexdesk.answers.values.findings import BLANK_OR_REDACTED, FOUND, Finding
from lexdesk.answers.values.forms import entries, label
from lexdesk.answers.values.lengths import Length, lengths_in
from lexdesk.answers.values.parts import INSTRUMENT
from lexdesk.answers.values.reckoning import BY_EVENT, Calendar, Phrase, counted, starting
from lexdesk.answers.values.term_ends import implied_end
from lexdesk.answers.values.wording import Range
from lexdesk.core.answer import Answer
from lexdesk.core.dates import BLANK, MONTH
from lexdesk.core.fields import PERPETUAL
from lexdesk.core.numbers import CARDINAL

FIELD = "expiration_date"
_TERM = (
    r"(?:(?:initial|original|contract|agreement|subscription|lease|cooperation) ){0,2}term|(?:initial )?contract period"
)
_PLAIN = re.compile(
    rf"(?:\b(?:term|duration)\"? (?:of (?:this|the) (?:[\w-]+ ){{0,3}}?{INSTRUMENT}|hereof)"
    rf"|(?:^|, )(?:the|its) \"?(?:{_TERM})\"?(?: of the parties)?"
    rf"|^it(?= shall be effective)|(?:^|[,:)] )(?:this|the) (?:[\w-]+ ){{0,3}}?{INSTRUMENT})"
    r"(?: and (?:the|all|any|its) (?:[\w']+ ){0,6}?[\w']+)?(?: ?\([^()]{0,50}\))?,? "
    r"(?:(?:shall|will|is|be|becomes?|automatically) ){0,3}"
    r"(?:commence|begin|start|effective|continue|remain(?!s? confid)|expire|run|last|end|valid|for\b"
    r"|ha(?:ve|s) an? (?:[\w()-]+ ){0,3}(?:term|duration)|in (?:full )?(?:force|effect)|takes? effect|comes? into"
    rf"|terminates? (?:on|at)|(?<=be |is )(?:{CARDINAL}|\d|from|an? (?:period|\w+[ -]year)|perpetual|indefinite))"
    r"|\bfor an initial (?:term|period) of|^\"?(?:initial )?term\"? (?:shall )?means?\b"
    r"|^(?:the )?(?:terms?|duration) of (?:the|this) (?:project|engagement)(?::| is| shall be| will be)"
)
_PROLONGS = re.compile(
    r"\b(?:term|agreement|contract)\b[^.]{0,40}? (?:is|are)(?: hereby)? (?:further )?(?:extended|renewed)\b"
    r"|(?:hereby|agrees? to) (?:extend|renew)s? the (?:\w+ )?(?:term|agreement|contract)"
    r"|(?:expiration|expiry|end) date\b[^.]{0,40}? (?:is|be)(?: hereby)? (?:changed|extended|amended)"
)
_CUE = Cue(
    "term\\b|terms of the|duration of the|period|expir|remain|continue|valid|last| end|run|terminates? [oa]"
    "|is for|extend|renewed",
    re.compile(rf"{_PLAIN.pattern}|{_PROLONGS.pattern}|be (?:extended|renewed)[^.]{{0,150}}20\d\d"),
)
_AFTER_THE_TERM = re.compile(r"thereafter|(?:upon|after|at|following) (?:the )?(?:expir|end|init)|if |in the event")
_SHALL_BE_PROLONGED = re.compile(r"(?:shall|will) be (?:extended|renewed)|(?:shall|will) (?:now )?(?:renew|extend)")
_IF = re.compile(r"\b(?:if|in the event|until such|option)\b")
_RENEWAL = re.compile(
    r"\b(?:(?:automatic\w*|shall|will|may|can|to|be) ){1,4}"
    r"(?:renew|be extended|prolong|extend (?:for (?:an? )?(?:add|succ|furth)|th(?!rough)|auto))"
    r"|\brenew(?:s|ing|able)\b|extend[ai]ble|automatic\w* (?:\w+ )?(?:renew|exten)|after which|\bfollowed by"
    r"|\bwith (?:\w+ ){0,4}?(?:option|renewal)|(?:[;,]|\band) thereafter|\bprovided,? (?:however|that)"
    r"|\band (?:shall |will )?continue (?:[\w ]{0,30})thereafter until|(?<=perpetuity),|(?<=indefinitely),"
)
_ENDS = re.compile(
    r"\b(?:until|till|through(?: and (?:including|until))?|thru|(?:up )?to(?: and including)?|end(?:s|ing)?"
    r"|expir(?:es?|ing|ation|y)|terminat(?:es?|ing)|conclud(?:es?|ing)|cease|lapse|(?<=[-–] )|(?<=[-–]))"
    r"(?: automatically| in (?:its|their) entirety| and be of no further force (?:and|or) effect)?"
    r"(?:,? (?:unless|subject to|if not)[^,]{0,120},| ?\([^()]{0,120}\))?(?: date)?(?: (?:is|shall be|will be))?"
    r"(?:,? (?:at )?(?:\d\d?(?::\d\d)? ?[ap]\.?m\.?|midnight|(?:the )?close of business|the end of the day)"
    r"[\w ,.()]{0,35}?)?"
    r"(?P<choice>,? (?:(?:up)?on |at )?(?:the )?(?:earlier|earliest|sooner|first|later|latest|last)(?: date)?"
    r"(?: to occur)?(?: of\b|:).{0,250})?"
    r"(?:[ ,:_]|\b(?:on|as|of|at|upon|the|that|date|day|which|is|effective|with|effect|from(?= the date which))\b)*$"
)
_LATEST = re.compile(r"(?:no event|not?|case) (?:\w+ ){0,4}?(?:later than|beyond|after) (?:the )?$")
_PERIOD_BEFORE = re.compile(
    r"(?:\b(?:for|of|is|be|have|has|continues?|lasts?|runs?|extends?|means?|after|expires?|terminates?|ends?|ending"
    r"|expiring|until|term\"?)|:|\))"
    r"(?: (?:an?|the|at least|initial|minimum|maximum|period|total|up to|exactly))* $"
)
_PERIOD_AFTER = re.compile(
    r"[ )]*(?:initial |fixed )?(?:term|period|agreement|contract|engagement|lease|subscription)\b"
)
_FROM = re.compile(
    r"(?: (?:period|term|in duration))?[ ,]*(?:\([^()]{0,60}\)[ ,]*)?(?:(?:immediately|calculated|measured) )?"
    r"(?:(?P<after>from and after|from|after|following)|(?:commencing|beginning|starting|effective|as of)(?: with)?)\b"
)
_FROM_NOTICE = re.compile(r"\)? (?:after|following|from) (?:[\w']+ ){0,5}?notice(?! to proceed| of award)")
_THAT_DAY = re.compile(r" (?:such|that|said|this) (?:effective )?date")
_ENDLESS = re.compile(r"perpetu|indefinite|no (?:fixed|set|definite) (?:term|expir)|unlimited (?:period|duration|term)")
_UNTIL_ENDED = re.compile(
    r"(?:until|(?<=effect )unless|(?<=force )unless|(?<=continue )unless)(?: such time as)?"
    r"(?: (?:it|this agreement|the agreement) (?:is|shall be|has been))?(?: (?:otherwise|earlier|sooner|its|the))?"
    r" (?:terminated|cancell?ed|termination(?! of (?!this)| or expir| date))"
    r"|until (?:\w+ ){1,4}?(?:terminates?|gives?|provides?|informs|notifies) "
)
_UNTIL_EVENT = re.compile(
    r"(?:until|through(?! \d)|(?:expires?|terminates?|ends?|ending) (?:up)?on)"
    r"(?! (?:\w+ ){0,5}?(?:terminat|cancel|gives?|provides?|informs|notifies|mutual))"
    r"|(?:so|as) long as|duration of|co-?termin|for the (?:[\w-]+ ){0,2}(?:term|life|period)"
)
_ENDS_ON_NOTICE = re.compile(
    r"\band (?:shall |will )?(?:ends?|terminates?|expires?|continues? until) (?:when terminated"
    r"|[^,;]{0,40}?days? (?:after|following|from) (?:[\w']+ ){0,5}?notice(?![^;]{0,40}(?:breach|default)))"
)
_OF_A_LICENCE = re.compile(r"\bthe licen[cs]e (?:shall|will|granted)")
_OPENS_A_CHOICE = re.compile(r"(?:earlier|earliest|first|later|latest|last) (?:of|to occur)\b[^.]{0,50}:$")
_IN_STAGES = re.compile(r"together|collectively|phase|remaining term|(?:remainder|balance) of the term")
_STAGES = "the term runs in stages"
_HAS_A_LIMIT = re.compile(r"\byears?\b|months\b(?!')|\b(?:to|through) .{0,25}\b(?:19|20)\d\d\b")
_BLANK_END = re.compile(rf"(?:until|through|for|period of|term of|(?:expire|end|terminate) on) (?:the )?{BLANK}")
_POINTS_ELSEWHERE = re.compile(r"(?:set (?:forth|out)|specified|stated|shown|listed|indicated) (?:in|on|above|below)")
_GARBLED_DATE = re.compile(rf"(?:until|through|on) {MONTH.lower()},? \S*\d")
_LATER_OF = re.compile(r"whichever (?:\w+ ){1,2}(?:lat|long)|(?:later|longer) of(?![^.]{0,60}(?:sign|execut))")
_ONE_OF_TWO = "it ends on the later of this day and another event"
_ROUNDING = timedelta(190)  # "three years, ending on 31 December"
_AT_THE_LATEST = "at the latest"
_DEFINED_YEAR = re.compile(r"contract|agreement|lease|license|fiscal|school|academic|operating|program")
_END_LABEL = label(
    r"(?:(?:contract|agreement|term|initial term|subscription|service|order|lease) )?"
    r"(?:end|expiration|expiry|termination) date|(?:contract|agreement|term|lease) (?:ends?|expiry|expiration)(?= ?:)"
)
_TERM_LABEL = label(
    r"(?:(?:initial|contract|agreement|subscription|service|order|license|lease) ){0,2}"
    r"(?:term(?: length)?|period|duration)"
)
_TERM_NAME = re.compile(r"\b(?:for|during|of|throughout) the ((?:[A-Z]\w+ ){0,2}(?:Term|Period))\b")


class Term:
    def __init__(self, calendar: Calendar, start: Finding | None) -> None:
        self._calendar, self._wording = calendar, calendar.wording
        self._start = start or Finding(missing="the contract gives no start to count from")
        self._is_amendment = bool(
            re.search(r"amendment|extension|renewal", self._wording.after(calendar.parts.start, 300))
        )

    def answer(self) -> Answer:
        labelled = list(self._labelled_ends())
        in_forms = (*labelled, *self._labelled_terms())
        clauses = weigh_clauses(self._wording, self._calendar.parts, FIELD, self._read, _CUE, in_forms)
        clauses = self._most_exact_first(clauses)
        clauses[:1] = [_beside_labelled_end(clause, labelled) for clause in clauses[:1]]
        return clause_answer(self._wording, FIELD, clauses)

    def _most_exact_first(self, clauses: list[Clause]) -> list[Clause]:
        """A clause yields to the form that it points to, and "until terminated" to a fixed term.

        Said plainly of the contract itself, and not of a licence in it, that yields only to a term just before it.
        """
        if not clauses or clauses[0].score < FOUND:
            return clauses
        first, *others = clauses
        points = not first.finding.values and _POINTS_ELSEWHERE.search(self._wording.lower, *first.place)
        is_of_a_part = first.weight < PLAINLY or _OF_A_LICENCE.search(self._wording.lower, *first.place)
        for other in others:
            is_fixed = other.weight >= PLAINLY and other.finding.values != (PERPETUAL,)
            in_body = not self._calendar.parts.attachment_at(other.place.start)
            comes_before = 0 < first.place.start - other.place.end < 600
            limits = first.finding.values == (PERPETUAL,) and (comes_before or (is_of_a_part and in_body))
            if is_fixed and (limits or (points and other.finding.values)):
                chosen = replace(other, score=first.score, finding=other.finding.resting_on(first.place))
                return [chosen, *(one for one in clauses if one is not other)]
        return clauses

    def _read(self, sentence: Range) -> Clause:
        lower = self._wording.lower
        text = lower[sentence.start : sentence.end]
        prolongs = _PROLONGS.search(text) or (self._is_amendment and _SHALL_BE_PROLONGED.search(text))
        if prolongs and not _IF.search(text) and (end := self._new_end(sentence)):
            return Clause(sentence, end, PLAINLY + 1)
        if re.search(r"\bwhereas\b", text):
            return Clause(sentence, Finding(missing="a recital speaks of it"), -4.0)
        renewal = _RENEWAL.search(text, 25)
        initial = Range(sentence.start, sentence.start + renewal.start()) if renewal else sentence
        is_plain = bool(_PLAIN.search(text)) and not _AFTER_THE_TERM.match(text)
        if finding := self._fixed_end(initial) or self._by_name(initial):
            return Clause(
                sentence,
                _checked(finding),
                (PLAINLY if finding.values or "term_length" in finding.details else 3.0) * is_plain,
            )
        if is_plain and _OPENS_A_CHOICE.search(text) and (listed := self._end_in_list(sentence)):
            return listed
        if _BLANK_END.search(text):
            return Clause(sentence, Finding(missing=BLANK_OR_REDACTED), 2.0 * is_plain)
        if _GARBLED_DATE.search(lower, *initial) and not self._calendar.phrases(initial):
            return Clause(sentence, Finding(missing="the date is not whole, or could not be read"), 3.0 * is_plain)
        if re.search(r"\brenew|successive", lower[initial.start : initial.end]) and not is_plain:
            return Clause(sentence, Finding(missing="it speaks only of renewal"), -2.0)
        endless = _ENDLESS.search(lower, *initial)
        if not endless and not _UNTIL_EVENT.search(lower, *initial) and not _HAS_A_LIMIT.search(text):
            endless = _UNTIL_ENDED.search(lower, *initial)
        if not endless and BEGINS.search(lower, *initial) and not _HAS_A_LIMIT.search(text):
            endless = _ENDS_ON_NOTICE.search(lower, *initial)
        if endless and (ABOUT_THE_CONTRACT.search(text) or "continue" in text):
            finding = Finding((PERPETUAL,), (Range(*endless.span()),)).noting(basis="it runs until a party ends it")
            return Clause(sentence, finding, PLAINLY * is_plain)
        runs_until = is_plain and _UNTIL_EVENT.search(lower, *initial)
        return Clause(sentence, Finding(missing=BY_EVENT), 3.0 if runs_until else 0.0 if is_plain else -1.0)

    def _end_in_list(self, lead_in: Range) -> Clause | None:
        """After "the earlier of:" each item is a sentence of its own."""
        row = self._wording.sentence_index(lead_in.start)
        items = self._wording.sentences[row + 1 : row + 6]
        last = next((item for item in items if self._wording[item].endswith(".")), lead_in)
        whole = Range(lead_in.start, last.end)
        end = self._fixed_end(whole)
        is_one_choice = end and end.values and ("ends" in end.details or end.doubt)
        return Clause(whole, _checked(end), PLAINLY) if end and is_one_choice else None

    def _beside_length(self, stated: Finding, length: Length, within: Range) -> Finding:
        """A length and a date that disagree may be of two things, as with "ten years, the first ending on ..."."""
        reckoned = self._counted(length, within)
        if reckoned.values and _gap(reckoned, stated) > _ROUNDING and "ends" not in stated.details:
            return stated.doubting(
                f"the clause also gives {length.mention.readings[0]}, which would end on another day"
            )
        return stated.noting(term_length=str(length.mention.readings[0]))

    def _new_end(self, sentence: Range) -> Finding | None:
        """The day to which an amendment carries the term. It must be stated, as the old end is in another document."""
        ends = (self._as_end(one, sentence) for one in self._calendar.phrases(sentence) if one.is_literal)
        end = max(filter(None, ends), key=lambda one: one.values, default=None)
        return end and end.noting(basis="it extends an earlier agreement")

    def _fixed_end(self, within: Range) -> Finding | None:
        phrases = self._calendar.phrases(within)
        periods = [one for one in lengths_in(self._wording, within) if self._is_term(one)]
        ends = [end for phrase in phrases if (end := self._as_end(phrase, within))]
        if implied := implied_end(self._wording, within, self._start_in(within)):
            ends.append(implied)
        in_stages = _IN_STAGES.search(self._wording.lower, *within)
        if stated := next((end for end in ends if end.values), None):
            if in_stages and len({end.values for end in ends if end.values}) > 1:
                stated = max(ends, key=lambda end: end.values).doubting(_STAGES)
            if periods and periods[0].mention.readings and "term_length" not in stated.details:
                stated = self._beside_length(stated, periods[0], within)
            return stated if "term_start" in stated.details else starting(stated, self._start_in(within))
        if periods:
            first = self._counted(periods[0], within)
            return _through_stages(first, periods[1:]) if in_stages and periods[1:] else first
        return ends[0] if ends else None

    def _as_end(self, phrase: Phrase, within: Range) -> Finding | None:
        before = self._wording.lower[max(phrase.place.start - 350, within.start) : phrase.place.start]
        if _LATEST.search(before):
            return phrase.day.noting(ends=_AT_THE_LATEST)
        cue = _ENDS.search(before)
        if not cue or re.search(r"(?:prior|subject|pursuant|respect) $", before[: cue.start()]):
            return None
        is_counted = "term_length" in phrase.day.details
        if not phrase.is_literal and not is_counted and phrase.day.values == self._start.values:
            return None
        after = self._wording.lower[phrase.place.end : within.end]
        if re.match(r"[^:(]*?\b(?:lat|last)", cue["choice"] or "") or re.search(
            r"whichever (?:\w+ ){1,2}lat|if later", after
        ):
            return phrase.day.doubting(_ONE_OF_TWO)
        return phrase.day.noting(ends=_AT_THE_LATEST if cue["choice"] else "")

    def _is_term(self, length: Length) -> bool:
        before = self._wording.before(length.place.start, 60)
        if not length.is_period or re.search(
            r"additional|successive|further|subsequent", before[-30:] + length.mention.qualifiers
        ):
            return False
        if before.endswith((" such ", " said ")) or _FROM_NOTICE.match(self._wording.lower, length.place.end):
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
        if end.values and _LATER_OF.search(lower, *within):
            return end.doubting(_ONE_OF_TWO)
        if end.values and _DEFINED_YEAR.search(length.mention.qualifiers) and not self._is_twelve_months(length):
            return end.doubting(f"a {length.mention.qualifiers} year may not be twelve months long")
        return end

    def _is_twelve_months(self, length: Length) -> bool:
        name = re.escape(length.mention.qualifiers.split()[-1])
        defined = re.search(rf"{name} years?\"? (?:shall )?mean", self._wording.lower)
        meaning = self._wording.lower[defined.end() : self._wording.sentence_at(defined.end()).end] if defined else ""
        return not re.search(rf"calendar year|fiscal|{MONTH.lower()} \d", meaning + length.mention.qualifiers)

    def _start_in(self, within: Range) -> Finding:
        if not (begins := BEGINS.search(self._wording.lower, *within)):
            return self._start
        if phrase := self._calendar.day_after(begins.end(), within.end):
            return phrase.day
        return Finding(missing=BY_EVENT) if ON_AN_EVENT.match(self._wording.lower, begins.end()) else self._start

    def _by_name(self, within: Range) -> Finding | None:
        """Follows "for the Initial Term" to where that is defined."""
        for name in _TERM_NAME.findall(self._wording[within]):
            match = re.search(rf"\"{name.lower()}\"(?:(?P<means>(?: shall)? means?)|\))", self._wording.lower)
            if match and not within.holds(match.start()):
                sentence = self._wording.sentence_at(match.end())
                meaning = Range(match.start(), sentence.end) if match["means"] else Range(sentence.start, match.start())
                return self._fixed_end(meaning)
        return None

    def _labelled_ends(self) -> Iterator[Clause]:
        for name, cells in entries(self._wording, _END_LABEL):
            if end := self._calendar.day_in(cells):
                is_insurance = re.search(r"policy|insur|notary|commission", self._wording.before(name.start, 300))
                yield Clause(
                    Range(name.start, end.place.end),
                    starting(end.day, self._start),
                    0 if is_insurance else PLAINLY + 0.5,
                )

    def _labelled_terms(self) -> Iterator[Clause]:
        for name, cells in entries(self._wording, _TERM_LABEL):
            for cell in cells:
                if cell.end - cell.start < 70 and not ABOUT_THE_CONTRACT.search(self._wording.lower, *cell):
                    lengths = [one for one in lengths_in(self._wording, cell) if one.place.start == cell.start]
                    if finding := self._fixed_end(cell) or (self._counted(lengths[0], cell) if lengths else None):
                        yield Clause(Range(name.start, cell.end), finding, PLAINLY)
                        break


def _through_stages(first: Finding, later: list[Length]) -> Finding:
    """The stages are taken to follow each other, though they may overlap or leave a gap."""
    end = first
    for length in later:
        end = counted(end, length.mention.readings, length.place)
    end = replace(end, details=first.details).without("term_length")
    return end.doubting(_STAGES) if end.values else end


def _beside_labelled_end(clause: Clause, labelled: list[Clause]) -> Clause:
    """An end that was worked out is not certain while a form in the contract states another."""
    reckoned = clause.finding
    stated = [one for one in labelled if one.weight and one.finding.values and one.place != clause.place]
    if not stated or not reckoned.values or "term_length" not in reckoned.details:
        return clause
    if any(_gap(reckoned, one.finding) <= timedelta(1) for one in stated):
        return clause
    both = replace(reckoned, values=(*reckoned.values, *stated[0].finding.values)).resting_on(stated[0].place)
    return replace(clause, finding=both.doubting("the length of the term and its stated end date disagree"))


def _gap(one: Finding, other: Finding) -> timedelta:
    return min(abs(date.fromisoformat(day) - date.fromisoformat(rival)) for day in one.values for rival in other.values)


def _checked(end: Finding) -> Finding:
    is_too_early = end.values and max(end.values) <= end.details.get("term_start", "")
    return end.doubting("it is no later than the start") if is_too_early else end
