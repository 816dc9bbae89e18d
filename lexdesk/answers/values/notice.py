"""The notice that stops a renewal, told apart from notice of breach, of new prices or of leaving early."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from lexdesk.answers.values.clauses import PLAINLY, Clause, Cue, clause_answer, weigh_clauses
from lexdesk.answers.values.findings import BLANK_OR_REDACTED, FOUND, Finding
from lexdesk.answers.values.forms import entries, label
from lexdesk.answers.values.lengths import Length, is_window, lengths_in
from lexdesk.answers.values.parts import Parts
from lexdesk.answers.values.wording import Range, Wording
from lexdesk.core.answer import Answer
from lexdesk.core.dates import BLANK, MONTH
from lexdesk.core.durations import BUSINESS_DAYS, Duration, Renewal
from lexdesk.core.numbers import CARDINAL, number

FIELD = "notice_period_to_terminate_renewal"
_CUE = Cue("renew|then.current term|at the end of", re.compile(r"day|month|year|noti"))
_NOT_RENEWING = re.compile(
    r"non-? ?renewal|(?<!or )not (?:to |wish to |intend to |be )?(?:renew|extend)|to not (?:renew|extend)"
    r"|prevent[^.]{0,30}renew|(?:cancel|stop|decline|avoid|opt out of) (?:\w+ ){0,2}?renewal"
)
_STOPS = re.compile(rf"{_NOT_RENEWING.pattern}|\bunless\b|terminat|cancel|to the contrary|opt[s ]+out|\buntil\b")
_BEFORE_THE_END = re.compile(
    r"(?:prior to|before|in advance of|preceding|ahead of|from(?= the (?:end|exp))) (?:[\w-]+ ){0,5}?"
    r"(?:end|expir\w+|anniversary|renewal|termination date|term|conclusion|close)\b"
)
_AT_THE_END = re.compile(r"(?:terminate|cancel)[^.;]{0,40}?(?:at|as of|effective) (?:\w+ )?the (?:end|expiration) of")
_INSURANCE = re.compile(r"\binsur(?:er|ance|ed)|\bpolic(?:y|ies)\b|coverage|(?:material|or) (?:change|modif|alter)")
_REMINDER = re.compile(
    r"(?:shall|will|must|agrees? to) (?:give|send|provide|deliver|issue)[^.;]{0,40}?"
    r"(?:(?<!non-)(?<!non)renewal notice|reminder|notice of (?:the |any )?(?:renewal|upcoming|defic))"
)
_OTHER_MATTER = re.compile(
    r"breach|default|\bcure|\b(?:price|fee|rate)s? (?:increase|change|adjust)"
    r"|(?:increase|change|adjust|revise)\w* (?:\w+ ){0,3}?(?:price|pricing|fee|rate)"
)
_ANOTHER_PARTY = re.compile(
    r"\b(?:or|and)(?: \(\w+\))?(?: by| the| if)* [A-Z]\w+(?: [A-Z]\w+)? (?:gives|provides|(?:up)?on|with)\b"
)
_BARE_BOUND = re.compile(
    rf"(?:\b(?P<words>{CARDINAL})(?: ?\(\d+\))?|\b(?P<figures>\d{{1,3}}))"
    r"(?:,? (?:and|but|nor|or|to)(?: (?:not?|at|more|less|later|earlier|fewer|than|least|most)){0,3} | ?[-–] ?)$"
)
_BY_A_DAY = re.compile(
    rf"(?i)(?:on or before|by|no later than|not later than|prior to|before) (?:the )?"
    rf"((?:{MONTH}) \d\d?(?:st|nd|rd|th)?(?:, \d{{4}})?|\d\d?(?:st|nd|rd|th)? (?:of )?{MONTH}(?: \d{{4}})?)"
)
_LABEL = label(
    r"(?:non-?renewal|renewal|cancellation|opt-out) notice(?: (?:period|date|deadline))?|notice of non-?renewal"
)


def renewal_notice(wording: Wording, parts: Parts, renewal: Clause | None) -> Answer:
    clauses = weigh_clauses(wording, parts, FIELD, partial(_read, wording, renewal), _CUE, _entries(wording))
    return clause_answer(wording, FIELD, clauses)


def with_notice_to_renew(wording: Wording, renewal: Clause) -> Clause:
    """An option has a deadline too, but missing it ends the contract instead of prolonging it."""
    if renewal.finding.details.get("renewal") not in (Renewal.OPTIONAL, Renewal.BY_AGREEMENT):
        return renewal
    following = wording.sentence_at(min(renewal.place.end + 2, len(wording.text) - 1))
    for place in (renewal.place, following):
        text = wording.lower[place.start : place.end]
        notice = _period(wording, place) if re.search(r"renew|exten[ds]|option", text) else None
        if notice and notice.values and not notice.doubt and re.search(r"noti[cf]|exercis|elect", text):
            if re.search(
                r"(?:beginning|commencing|starting|earlier than) $", wording.before(notice.rests_on[0].start, 20)
            ):
                continue  # the window opens then
            finding = renewal.finding.noting(notice_to_renew=str(Duration.from_iso(notice.values[0])))
            return replace(renewal, finding=finding.resting_on(*notice.rests_on))
    return renewal


def _read(wording: Wording, renewal: Clause | None, sentence: Range) -> Clause:
    text = wording.lower[sentence.start : sentence.end]
    renews = renewal if renewal and renewal.score >= FOUND else None
    details = renews.finding.details if renews else {}
    is_automatic = details.get("renewal") == Renewal.AUTOMATIC or "condition" in details
    distance = sentence.start - renews.place.start if renews else -1
    is_about_renewal = bool(_NOT_RENEWING.search(text))
    finding = _period(wording, sentence)
    if not finding:
        by_a_day = _BY_A_DAY.search(wording[sentence])
        if by_a_day and "noti" in text and (is_about_renewal or (is_automatic and distance == 0)):
            return Clause(
                sentence, Finding(missing="notice is due by a fixed day").noting(deadline=by_a_day[1]), PLAINLY
            )
        is_blank = re.search(rf"{BLANK}'? (?:prior|before|written|advance|notice)", text)
        return Clause(
            sentence,
            Finding(missing=BLANK_OR_REDACTED if is_blank else "no period is given"),
            0.0 if is_blank else -2.5,
        )
    at = finding.rests_on[0].start
    nearby = wording.lower[max(at - 130, sentence.start) : min(at + 110, sentence.end)]
    stops = bool(_STOPS.search(text)) or bool(re.match(r"(?:such|said|the|any|this) (?:written )?noti", text))
    counts_back = bool(_BEFORE_THE_END.search(wording.lower, at, sentence.end) or _AT_THE_END.search(text))
    is_elsewhere = distance != 0 and _INSURANCE.search(text + wording.headings_at(at))
    if is_elsewhere or _REMINDER.search(nearby) or (_OTHER_MATTER.search(nearby) and not _NOT_RENEWING.search(nearby)):
        weight = -5.0
    elif is_about_renewal:
        weight = PLAINLY + (distance == 0) if renews else 3.0
    elif not is_automatic:
        weight = -1.5
    elif stops and distance == 0:
        weight = PLAINLY
    elif stops and counts_back:
        weight = PLAINLY if 0 < distance < 1200 else 2.0
    else:
        weight = -1.0
    return Clause(sentence, finding, weight)


def _period(wording: Wording, sentence: Range) -> Finding | None:
    notices = [one for one in lengths_in(wording, sentence) if one.is_notice]
    if not notices:
        return None
    counted_back = [one for one in notices if _BEFORE_THE_END.search(wording.after(one.place.end, 90))]
    notice = (counted_back or notices)[0]
    bounds = [one for one in notices if one is notice or is_window(wording, *sorted((one.place, notice.place)))]
    finding = _with_window(wording, bounds)
    others = [one for one in counted_back or notices if one not in bounds and _is_a_partys_own(wording, one, notice)]
    if rival := next((one.finding for one in others if one.finding.values != finding.values), None):
        both = replace(finding, values=(*finding.values, *rival.values)).resting_on(*rival.rests_on)
        return both.doubting("the parties have different periods")
    if len(bounds) == 1 and re.search(r"\bwithin (?:the )?$", wording.before(notice.place.start, 12)):
        return finding.doubting("“within” may mean at most or at least this long before")
    return finding


def _is_a_partys_own(wording: Wording, other: Length, first: Length) -> bool:
    """True of the second period in "unless Buyer gives 30 days' notice or Seller gives 90 days' notice"."""
    return bool(_ANOTHER_PARTY.search(wording.text, first.place.end, other.place.start))


def _with_window(wording: Wording, bounds: list[Length]) -> Finding:
    """The value is the last moment for notice; the first goes in the details."""
    first = bounds[0]
    finding = first.finding
    lengths = [one.mention.readings[0] for one in bounds if one.mention.readings]
    bare = _BARE_BOUND.search(wording.before(first.place.start, 70))
    if (
        len(bounds) == len(lengths) == 1
        and bare
        and not re.search(r"(?:section|clause|article|\.) ?$", wording.before(first.place.start - len(bare[0]), 9))
    ):
        lengths.append(Duration(number(bare["words"] or bare["figures"]), lengths[0].unit))
        finding = finding.resting_on(Range(first.place.start - len(bare[0]), first.place.start))
    if len(set(lengths)) > 1:
        closes, *_, opens = sorted(lengths, key=lambda length: length.approximate_days)
        finding = replace(finding, values=(closes.iso,)).noting(window_opens=str(opens))
        finding = finding.resting_on(*(one.place for one in bounds))
    return finding.noting(counted_in=BUSINESS_DAYS * any(one.mention.in_business_days for one in bounds))


def _entries(wording: Wording) -> Iterator[Clause]:
    for name, cells in entries(wording, _LABEL):
        for cell in cells:
            if cell.end - cell.start < 100 and (lengths := lengths_in(wording, cell)):
                yield Clause(Range(name.start, cell.end), _with_window(wording, lengths[:1]), PLAINLY + 1)
                break
