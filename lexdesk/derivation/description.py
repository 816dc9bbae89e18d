"""The values of renewals, notices, sums, parties and rights, and their details in words."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal

from lexdesk.core.answer import Answer, Status
from lexdesk.core.dates import MONTH_NAMES
from lexdesk.core.durations import BUSINESS_DAYS, UNLIMITED, Duration
from lexdesk.core.facts import DayOfYear, Notice, Parties, RenewalKind, RenewalTerm, Right, Sum, Term
from lexdesk.core.fields import EXPIRATION_DATE, FIELDS_BY_ID, PARTIES, PERPETUAL, ValueType

BLANK_OR_REDACTED = "blank or redacted in the contract"
TWO_LENGTHS = "the words and the figures of the length differ"
EITHER_PARTY = "either party"
AS_THE_TERM = "as long as the initial term"


def described(
    field_id: str, answer: Answer, fact: RenewalTerm | Notice | Sum | Parties | Right, answers: Mapping[str, Answer]
) -> Answer:
    match fact:
        case RenewalTerm():
            return _renewal(answer, fact, answers)
        case Notice():
            return _notice(answer, fact, answers)
        case Sum():
            return _sum(answer, fact)
        case Parties():
            named = [f"{one.legal_name} (“{one.defined_names[0]}”)" for one in fact.members if one.defined_names]
            values = tuple(dict.fromkeys(one.legal_name for one in fact.members))
            return replace(with_details(answer, {"defined_names": "; ".join(named)}), values=values)
        case Right() if field_id in FIELDS_BY_ID and FIELDS_BY_ID[field_id].value_type is ValueType.NAMES:
            return replace(answer, values=holders(fact, answers))
        case Right():
            return with_details(answer, {"holder": _holder(fact, answers)})


def holders(right: Right, answers: Mapping[str, Answer]) -> tuple[str, ...]:
    """The legal names of those who hold a right. A mutual right that names nobody belongs to every party."""
    parties = answers.get(PARTIES)
    is_everyones = right.is_mutual and not right.holders
    return parties.values if is_everyones and parties and parties.status.is_present else right.holders


def renewal_times(renewal: RenewalTerm, term: Term | None) -> int | str | None:
    """The number of renewals: as stated, or as many as exactly fill the limit."""
    lengths = _renewal_lengths(renewal, term)
    if isinstance(renewal.times, int) or renewal.limit is None:
        return renewal.times
    initial = term.lengths[0].approximate_days if term and term.lengths else None
    if len(lengths) != 1 or not lengths[0].count or not renewal.limit_includes_term or initial is None:
        return None
    times = (renewal.limit.approximate_days - initial) / lengths[0].approximate_days
    return round(times) if times > 0.5 and abs(times - round(times)) < 0.01 else None


def day_in_words(day: DayOfYear) -> str:
    return f"{MONTH_NAMES[day.month - 1].capitalize()} {day.day}"


def with_details(answer: Answer, details: Mapping[str, str]) -> Answer:
    """The answer with these details set. An empty text removes its key."""
    return replace(answer, details={key: text for key, text in {**answer.details, **details}.items() if text})


def _renewal(answer: Answer, fact: RenewalTerm, answers: Mapping[str, Answer]) -> Answer:
    end = answers.get(EXPIRATION_DATE)
    term = end.fact if end and end.status.is_present and isinstance(end.fact, Term) else None
    details = {
        "renewal": fact.kind.value if fact.kind and not (fact.condition and fact.kind is RenewalKind.AUTOMATIC) else "",
        "times": str(renewal_times(fact, term) or "") if fact.times != UNLIMITED or fact.limit else UNLIMITED,
        "condition": fact.condition,
        "limit": str(fact.limit or ""),
        "holder": _holder(fact.holder, answers),
        "notice_to_renew": str(fact.notice_to_renew or ""),
        "basis": AS_THE_TERM if fact.is_as_long_as_term else answer.details.get("basis", ""),
    }
    answer = with_details(answer, details)
    if fact.is_endless:
        return replace(with_details(answer, {"missing": ""}), values=(PERPETUAL,))
    missing = "it is as long as the term before it" if fact.is_as_long_as_term else "no length is given"
    return _with_lengths(answer, _renewal_lengths(fact, term), missing)


def _renewal_lengths(renewal: RenewalTerm, term: Term | None) -> tuple[Duration, ...]:
    return term.lengths[:1] if renewal.is_as_long_as_term and term else renewal.lengths


def _notice(answer: Answer, fact: Notice, answers: Mapping[str, Answer]) -> Answer:
    details = {
        "counted_in": BUSINESS_DAYS if fact.in_business_days else "",
        "window_opens": str(fact.window_opens or ""),
        "deadline": day_in_words(fact.due_by) if fact.due_by else "",
        "holder": _holder(fact.holder, answers),
    }
    missing = "notice is due by a fixed day" if fact.due_by else "no period is given"
    return _with_lengths(with_details(answer, details), fact.lengths, missing)


def _with_lengths(answer: Answer, lengths: tuple[Duration, ...], missing: str) -> Answer:
    """`periods` says that two lengths are each a party's own."""
    details = {"missing": "" if lengths else answer.details.get("missing", missing)}
    if len(lengths) > 1 and answer.status is Status.FOUND and "periods" not in answer.details:
        answer, details["doubt"] = replace(answer, status=Status.POSSIBLE), TWO_LENGTHS
    return replace(with_details(answer, details), values=tuple(one.iso for one in lengths))


def _sum(answer: Answer, fact: Sum) -> Answer:
    parts = (fact, *fact.plus)
    total = f"{fact.currency} {_plain(sum((one.own_total for one in parts), Decimal()))}"
    worked = " + ".join(
        " × ".join([f"{one.currency} {_plain(one.amount)}", *(str(n) for n in (one.units, one.times_a_year) if n > 1)])
        for one in parts
    )
    arithmetic = "" if worked == total else f"{worked} = {total}"
    return replace(with_details(answer, {"arithmetic": arithmetic, "missing": ""}), values=(total,))


def _plain(amount: Decimal) -> str:
    return f"{amount:.0f}" if amount == amount.to_integral_value() else f"{amount:.2f}"


def _holder(right: Right | None, answers: Mapping[str, Answer]) -> str:
    """Who holds a right, in the names that the contract defines, such as "Customer"."""
    if right is None or right.is_mutual:
        return EITHER_PARTY if right else ""
    parties = answers[PARTIES].fact if PARTIES in answers else None
    members = parties.members if isinstance(parties, Parties) else ()
    defined = {one.legal_name: one.defined_names[0] for one in members if one.defined_names}
    return " and ".join(defined.get(name, name) for name in right.holders)
