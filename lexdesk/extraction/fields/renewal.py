"""Renewal: whether it happens by itself, for how long and how often, and the notice that stops it."""

import re
from typing import Literal

from msgspec import structs

from lexdesk.core.answer import Answer
from lexdesk.core.dates import MONTH, month_number
from lexdesk.core.durations import Duration, find_durations
from lexdesk.core.facts import DayOfYear, Notice, RenewalKind, RenewalTerm, Right
from lexdesk.core.numbers import CARDINAL, number
from lexdesk.extraction.candidates import Candidate
from lexdesk.extraction.contract import Contract
from lexdesk.extraction.fields.holders import parties_named
from lexdesk.extraction.fields.lengths import lengths_of, notice_of, why_missing
from lexdesk.extraction.labels import AUTO_RENEWAL, Clause, Role
from lexdesk.extraction.statement import FOUND, POSSIBLE, SURE, choose, clause_evidence, overrides, stated
from lexdesk.text.definitions import meanings

_KINDS = {
    AUTO_RENEWAL: RenewalKind.AUTOMATIC,
    Clause.RENEWAL_OPTION: RenewalKind.OPTIONAL,
    Clause.RENEWAL_BY_AGREEMENT: RenewalKind.BY_AGREEMENT,
}
_ONLY_ATTACHED = "only an attachment says so, and the body renews in another way"
_ENDLESS = re.compile(r"(?i)indefinit|perpetu|unlimited|indetermin|until|open.ended|unspecified")
_SAME_LENGTH = re.compile(r"(?i)\b(?:like|same|equal|similar|equivalent|identical)\b")
_NAMED_PERIOD = re.compile(r"\bfor (?:[a-z]+ ){1,3}((?!Initial)[A-Z]\w+ (?:Period|Term))s?\b")
_NAMED_WITHIN = 15  # characters, between a length and the bracket that names it
_COUNT = re.compile(
    rf"(?<![\w.(])(?P<count>{CARDINAL}|\d{{1,2}}|a single)(?: ?\(\d{{1,2}}\))?,?"
    r"(?: (?:additional|further|more|successive|consecutive|separate|subsequent|option(?:al)?|renewal|extension),?)"
    r"{0,4}(?: (?:terms?|periods?|renewals?|extensions?|options?)(?: to (?:renew|extend))?(?: each)? "
    r"(?:of|for|equal to)(?: up to)?| x)? $"
)
_TIMES = re.compile(
    rf"\b(?:(?P<count>{CARDINAL}|\d{{1,2}})(?: ?\(\d+\))? (?:\w+ )?(?:times|renewals|renewal terms|extensions)"
    r"|once(?! (?:the|this|a|it)\b)|twice)\b"
)
_REPEATS = re.compile(
    r"successive|consecutive|\b(?:terms|periods|renewals)\b(?! and)|\beach\b|every|at a time|unlimited|thereafter"
    r"|then[- ]current|(year|month)[ -](?:to|by|on)[ -]\1|annual|yearly|monthly|rolling"
)
_LIMIT = re.compile(
    r"(?P<whole>total|aggregate|including the initial|entire|overall)[^.;]{0,70}?(?:exceed|of|than) $"
    r"|(?:maximum of|not to exceed|not exceed|beyond|up to(?: another)?) $"
)
_CONDITION = re.compile(
    r"^(?:if|in the event|should)\b(?![^,]{0,80}(?:\bnot?\b|noti|neither|terminat|continu))"
    r"|\b(?:provided|providing|so long as|if)(?: that)? (?![^,;]{0,30}\bnot?\b)[^,;]{0,70}?"
    r"(?:achieves|meets|has met|purchases|exceeds|reaches|attains|approved)"
)
_OPTION_HOLDER = re.compile(r"^(.{0,80}?)\b(?:shall have|will have|has|may|reserves|is entitled)\b(?! be\b)")
_BY_A_DAY = re.compile(
    rf"(?i)\b(?:by|later than|prior to|before) (?:the )?(?:({MONTH}) (\d\d?)"
    rf"|(\d\d?)(?:st|nd|rd|th)? (?:of )?({MONTH}))(?!\d)"
)


def auto_renewal(contract: Contract) -> Answer:
    doubt = _ONLY_ATTACHED if _attached_renewal(contract) else ""
    return stated(contract, contract.presence(AUTO_RENEWAL), clause_evidence(contract, AUTO_RENEWAL), doubt=doubt)


def _attached_renewal(contract: Contract) -> range:
    """The sentences of an attached form that renews by itself, where the contract renews in another way."""
    parts, row = contract.parts, contract.candidates(AUTO_RENEWAL)[0].row
    is_denied = any(
        contract.presence(label) >= FOUND and not parts.attachment_at(contract.candidates(label)[0].row)
        for label in _KINDS
        if label != AUTO_RENEWAL
    )
    is_automatic = contract.presence(AUTO_RENEWAL) >= POSSIBLE and not parts.prevails(row)
    return (is_denied and is_automatic and parts.attachment_at(row)) or range(0)


def renewal_term(contract: Contract) -> Answer:
    attached = _attached_renewal(contract)
    chosen = choose(contract, Role.RENEW, outside=attached)
    clauses, probability = contract.candidates(Clause.RENEWAL), contract.presence(Clause.RENEWAL)
    clause = min(clauses, key=lambda one: one.row in attached)
    is_worded = chosen and (chosen.mention or _ENDLESS.search(chosen.words) or _SAME_LENGTH.search(chosen.words))
    is_sure = chosen and is_worded and chosen.probability >= FOUND
    if probability >= FOUND and not is_sure and (elsewhere := _length_elsewhere(contract, chosen or clause, clause)):
        chosen = elsewhere
    elif chosen and (chosen.probability >= FOUND or chosen.row == clause.row or probability < FOUND):
        clause, probability = chosen, chosen.probability
    else:
        chosen = None
    text = contract.text_of([clause.row])
    kind = _kind(contract, clause.row)
    notices = [one for row in contract.in_paragraph(clause.row) for one in contract.in_sentence(row, Role.OPTNOTICE)]
    holder = _OPTION_HOLDER.match(text) if kind is RenewalKind.OPTIONAL else None
    holders = parties_named(contract, holder[1]) if holder else ()
    is_conditional = kind is RenewalKind.AUTOMATIC and _CONDITION.search(text.lower())
    fact = RenewalTerm(
        kind,
        condition="it renews only if a condition is met" if is_conditional else "",
        holder=Right(holders) if holders else None,
        notice_to_renew=next((length for one in notices for length in lengths_of(one).readings), None),
    )
    return stated(
        contract,
        probability,
        clause_evidence(contract, Clause.RENEWAL, chosen),
        fact=_with_length(contract, fact, chosen) if chosen else fact,
        rests_on=[chosen] if chosen else (),
        missing=why_missing(clause),
        overrides=overrides(clause),
    )


def renewal_notice(contract: Contract) -> Answer:
    chosen = choose(contract, Role.NOTICE)
    if chosen is None or (chosen.logit < 0 and not lengths_of(chosen).readings):
        return _notice_by_a_day(contract)
    windows = contract.in_sentence(chosen.row, Role.WINDOW)
    unit = next((length.unit for one in (chosen, *windows) for length in lengths_of(one).readings), "")
    fact, doubt = notice_of(chosen, unit), ""
    bounds = sorted({*fact.lengths, *(one for words in windows for one in lengths_of(words, unit).readings)}, key=_days)
    rivals = [one for one in contract.in_sentence(chosen.row, Role.NOTICE, least=0) if one.value != chosen.value]
    if len(fact.lengths) == 1 < len(bounds):
        fact = structs.replace(fact, lengths=(bounds[0],), window_opens=bounds[-1])
    elif others := [length for one in rivals if one.mention for length in lengths_of(one).readings]:
        fact, doubt = structs.replace(fact, lengths=(*fact.lengths, *others)), "the parties have different periods"
    elif re.search(r"\bwithin (?:the )?$", contract.before(chosen)):
        doubt = "“within” may mean at most or at least this long before"
    if max(contract.presence(AUTO_RENEWAL), contract.presence(Clause.RENEWAL)) < POSSIBLE:
        doubt = "no clause was found by which the contract renews"
    elif chosen.row in _attached_renewal(contract):
        doubt = _ONLY_ATTACHED
    return stated(
        contract,
        chosen.probability,
        clause_evidence(contract, Clause.RENEWAL_NOTICE, chosen),
        fact=fact,
        rests_on=[chosen],
        doubt=doubt,
        missing=why_missing(chosen),
        overrides=overrides(chosen),
    )


def _notice_by_a_day(contract: Contract) -> Answer:
    clauses = [contract.candidates(label)[0] for label in (Clause.RENEWAL_NOTICE, AUTO_RENEWAL)]
    for clause in clauses:
        if clause.logit > -1 and "noti" in clause.words.lower() and (day := _BY_A_DAY.search(clause.words)):
            fact = Notice(due_by=DayOfYear(month_number(day[1] or day[4]), int(day[2] or day[3])))
            evidence = clause_evidence(contract, clause.label)
            return stated(contract, contract.presence(clause.label), evidence, fact=fact)
    probability = contract.presence(Clause.RENEWAL_NOTICE)
    evidence = clause_evidence(contract, Clause.RENEWAL_NOTICE)
    return stated(contract, probability, evidence, fact=Notice(), missing=why_missing(clauses[0]))


def _days(length: Duration) -> float:
    return length.approximate_days


def _kind(contract: Contract, row: int) -> RenewalKind | None:
    """As its own sentence says, or else, as for a row of a form, as the contract says elsewhere."""
    logit, label = max((contract.logit(label, row), label) for label in _KINDS)
    if logit > 0:
        return _KINDS[label]
    probability, label = max((contract.presence(label), label) for label in _KINDS)
    return _KINDS[label] if probability >= FOUND else None


def _with_length(contract: Contract, fact: RenewalTerm, words: Candidate) -> RenewalTerm:
    lengths = lengths_of(words).readings
    if not lengths and _ENDLESS.search(words.words):
        return structs.replace(fact, is_endless=True, times=1)
    is_the_same = not lengths and bool(_SAME_LENGTH.search(words.words))
    fact = structs.replace(fact, lengths=lengths, is_as_long_as_term=is_the_same, times=_times(contract, words, fact))
    text = contract.text_of([words.row]).lower()
    for other in find_durations(text):
        limit = _LIMIT.search(text[max(other.start - 100, 0) : other.start])
        if limit and lengths and other.readings and _days(other.readings[0]) > _days(lengths[0]):
            return structs.replace(fact, limit=other.readings[0], limit_includes_term=bool(limit["whole"]))
    return fact


def _length_elsewhere(contract: Contract, *places: Candidate) -> Candidate | None:
    """A clause may renew for a period that it names, such as a "Service Period", or that a form fills in."""
    for name in _NAMED_PERIOD.findall(contract.text_of(one.row for one in places)):
        for row, start, end, is_behind in meanings(contract.sentences, name):
            text = contract.text_of([row])
            lengths = [one for one in find_durations(text) if start <= one.start < end]
            for one in lengths[-1:] if is_behind else lengths[:1]:
                if not is_behind or end - one.end < _NAMED_WITHIN:
                    words = text[one.start : one.end]
                    return Candidate(Role.RENEW, row, one.start, one.end, words, 0, one, probability=FOUND)
    sure = (one for one in contract.candidates(Role.RENEW) if one.mention and one.logit > SURE)
    return next((one for one in sure if one.row not in _attached_renewal(contract)), None)


def _times(contract: Contract, words: Candidate, fact: RenewalTerm) -> int | Literal["unlimited"] | None:
    text = contract.text_of([words.row]).lower()
    if times := _TIMES.search(text):
        return number(times["count"]) if times["count"] else 1 if times[0] == "once" else 2
    if count := _COUNT.search(contract.before(words, 90)):
        return number(count["count"]) or 1
    if _REPEATS.search(text):
        return "unlimited"
    # "Renews for an additional year" is often meant to repeat, and a contract must never be shown as ended too soon.
    return None if fact.kind in (RenewalKind.AUTOMATIC, None) else 1
