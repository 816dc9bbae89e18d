"""The parts of each kind of fact, as a person sees and types them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from msgspec.structs import replace

from lexdesk.core.dates import parse_date
from lexdesk.core.display import format_date
from lexdesk.core.durations import UNLIMITED, Duration, parse_duration
from lexdesk.core.facts import Anchor, DayOfYear, Fact, Notice, Parties, RenewalKind, RenewalTerm, Right, Start, Term
from lexdesk.core.fields import EFFECTIVE_DATE, PERPETUAL, RENEWAL_NOTICE
from lexdesk.derivation.corrected_facts import day_of_year
from lexdesk.derivation.description import day_in_words


@dataclass(frozen=True, slots=True)
class TextInput:
    """A line of text. `read` raises a ValueError that is fit to show."""

    example: str
    write: Callable[[Any], str]
    read: Callable[[str], Any]


@dataclass(frozen=True, slots=True)
class FormPart:
    label: str
    path: tuple[str | int, ...]  # from the fact to the part
    entry: TextInput | Mapping[str, Any] | None = None  # typed, chosen from a list, or else ticked
    applies: Callable[[Any], bool] = lambda _fact: True

    def of(self, fact: Fact) -> Any:
        value: Any = fact
        for step in self.path:
            value = value[step] if isinstance(step, int) else getattr(value, step)
        return value

    def set_to(self, fact: Fact, value: Any) -> Any:
        return _replaced(fact, self.path, value)


def parts_of(field_id: str, fact: Fact | None, parties: Sequence[str]) -> list[FormPart]:
    """The parts to edit beside the value, leaving out those that the value itself gives."""
    match fact:
        case Start() if field_id == EFFECTIVE_DATE:
            return _start_parts(fact, (), lambda start: start)
        case Term():
            return [
                FormPart("Length", ("lengths",), _LENGTHS),
                *_start_parts(fact.start, ("start",), lambda term: term.start),
                FormPart("The first day counts", ("counts_first_day",), applies=lambda term: bool(term.lengths)),
                FormPart("Runs on to", ("to_end_of",), _ROUNDINGS, lambda _term: fact.to_end_of is not None),
                FormPart("An event may end it sooner", ("is_at_the_latest",)),
            ]
        case RenewalTerm():
            return [
                FormPart("Renews", ("kind",), _KINDS),
                FormPart("Times", ("times",), TextInput("2, or unlimited", lambda times: str(times or ""), _times)),
                FormPart("Limit", ("limit",), _LENGTH),
                FormPart(
                    "The limit includes the initial term", ("limit_includes_term",), None, lambda one: bool(one.limit)
                ),
                FormPart("Condition", ("condition",), _WORDS),
                FormPart("Option held by", ("holder",), _holders(fact.holder, parties), _is_a_choice),
                FormPart("Notice to renew", ("notice_to_renew",), _LENGTH, _is_a_choice),
            ]
        case Notice() if field_id == RENEWAL_NOTICE:
            return [
                FormPart("No earlier than", ("window_opens",), _LENGTH),
                FormPart("Or due by", ("due_by",), _DAY_OF_YEAR),
            ]
        case Notice() if field_id == "convenience_notice":
            return [FormPart("Right held by", ("holder",), _holders(fact.holder, parties))]
        case Parties(members):
            return [
                FormPart(one.legal_name, ("members", at, "defined_names"), _NAMES) for at, one in enumerate(members)
            ]
    return []


def following(before: Any, after: Any) -> Any:
    """Changing the start or the length clears the stated date, so that the date is worked out again."""
    if isinstance(after, Start):
        days = after.days if after.anchor is before.anchor else ()
        return replace(after, days=days, is_implied=False)
    if isinstance(after, Term) and replace(after, is_at_the_latest=before.is_at_the_latest) != before:
        after = replace(after, start=following(before.start, after.start))
        return replace(after, ends=(), is_endless=False, is_end_corrected=False) if after.lengths else after
    return after


def _start_parts(start: Start, path: tuple[str, ...], start_of: Callable[[Any], Start]) -> list[FormPart]:
    anchors = {
        f"{'A' if one is Anchor.STATED_DAY else 'An' if one is Anchor.EVENT else 'The'} {one}": one for one in Anchor
    }
    dated = {Anchor.LAST_SIGNATURE, Anchor.EVENT, *([Anchor.STATED_DAY] if path else [])}
    if not path:
        del anchors["The effective date"]
    return [
        FormPart("Runs from", (*path, "anchor"), anchors),
        FormPart("Event", (*path, "event"), _WORDS, lambda fact: start_of(fact).anchor is Anchor.EVENT),
        FormPart("Which was on", (*path, "days"), _DAYS, lambda fact: start_of(fact).anchor in dated),
        FormPart("Starts later by", (*path, "after"), _LENGTH, lambda fact: bool(start.after) or not path),
        FormPart(
            "On the first of the next month",
            (*path, "on_first_of_next_month"),
            applies=lambda _fact: start.on_first_of_next_month,
        ),
    ]


def _is_a_choice(renewal: RenewalTerm) -> bool:
    return renewal.kind in (RenewalKind.OPTIONAL, RenewalKind.BY_AGREEMENT)


def _holders(right: Right | None, parties: Sequence[str]) -> dict[str, Right | None]:
    choices = {"Not known": None, "Either party": Right(is_mutual=True), **{one: Right((one,)) for one in parties}}
    if right is not None:
        choices["Either party" if right.is_mutual else " and ".join(right.holders)] = right
    return choices


def _replaced(whole: Any, path: Sequence[str | int], value: Any) -> Any:
    if not path:
        return value
    step, *rest = path
    if isinstance(step, int):
        return (*whole[:step], _replaced(whole[step], rest, value), *whole[step + 1 :])
    return replace(whole, **{step: _replaced(getattr(whole, step), rest, value)})


def _length(text: str) -> Duration | None:
    if text.lower() == PERPETUAL:
        raise ValueError("Give a length such as 3 years. For no end, type “perpetual” as the value.")
    return Duration.from_iso(parse_duration(text)) if text else None


def _day(text: str) -> date:
    if text.lower() == PERPETUAL:
        raise ValueError("Give a date such as 31 March 2028.")
    return date.fromisoformat(parse_date(text))


def _times(text: str) -> int | str | None:
    if text.isdecimal() and 0 < int(text[:4]) < 1000:
        return int(text)
    if text.lower() not in ("", UNLIMITED):
        raise ValueError(f"“{text}” is not a number of renewals. Write a number, or “unlimited”.")
    return text.lower() or None


def _due_by(text: str) -> DayOfYear | None:
    if text and day_of_year(text) is None:
        raise ValueError(f"“{text}” is not a day of the year. Write it like 1 October.")
    return day_of_year(text)


def _several(example: str, write: Callable[[Any], str], read: Callable[[str], Any], joint: str = " or ") -> TextInput:
    return TextInput(
        example,
        lambda items: joint.join(map(write, items)),
        lambda text: tuple(read(one.strip()) for one in text.split(joint.rstrip() + " ") if one.strip()),
    )


_WORDS = TextInput("", str, str)
_LENGTH = TextInput("", lambda length: str(length or ""), _length)
_LENGTHS = _several("3 years", str, _length)
_DAYS = _several("Not known", format_date, _day)
_NAMES = _several("Its defined name", str, str, ", ")
_DAY_OF_YEAR = TextInput("1 October", lambda day: day_in_words(day) if day else "", _due_by)
_ROUNDINGS = {"No further": None, "The end of that month": "month", "The end of that year": "year"}
_KINDS = {
    "Not known": None,
    "By itself": RenewalKind.AUTOMATIC,
    "At a party's option": RenewalKind.OPTIONAL,
    "Only by agreement": RenewalKind.BY_AGREEMENT,
}
