"""Deadlines as an iCalendar file, since a closed app can't remind anyone."""

import hashlib
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime, timedelta
from pathlib import Path

from icalendar import Alarm, Calendar, Event, Timezone

from lexdesk import __version__
from lexdesk.derivation.standing import Certainty, Due, Renewal
from lexdesk.export.answer_text import writable

_DAYS_AHEAD = (28, 14, 7, 3, 1)  # Google takes no alarm more than four weeks ahead
_MORNING = timedelta(hours=9)
_WARNINGS = {Certainty.VERIFIED: "", Certainty.UNVERIFIED: " (unverified)", Certainty.DOUBTFUL: " (doubtful)"}
_FIRST_SEQUENCE = datetime(2025, 1, 1, tzinfo=UTC)


def write(renewals: Iterable[Renewal], keys: Mapping[int, str], path: Path) -> None:
    """`keys` name each contract in a way that outlasts renaming and saving again."""
    events = [_event(one, due, keys.get(one.contract_id, one.name)) for one in renewals if (due := one.due)]
    calendar = Calendar()
    calendar.add("prodid", f"-//LexDesk//LexDesk {__version__}//EN")
    calendar.add("version", "2.0")
    calendar.add("method", "PUBLISH")
    calendar.subcomponents += events or [Timezone.from_tzid("UTC")]  # the format asks for at least one component
    path.write_bytes(calendar.to_ical())


def _event(renewal: Renewal, due: Due, key: str) -> Event:
    """An agreement has one event, so a later export moves it, and a corrected date leaves no wrong one behind."""
    now = datetime.now(UTC)
    who = f"{', '.join(renewal.parties)} ({renewal.name})" if renewal.parties else renewal.name
    summary = writable(f"{due.what}{_WARNINGS[renewal.certainty]}: {who}")
    steps = [step.text if step.is_verified else f"{step.text} Not verified." for step in renewal.steps]
    day = max(due.day, renewal.today)
    identity = hashlib.sha256(key.encode(errors="replace")).hexdigest()[:32]
    event = Event()
    event.add("uid", f"{identity}@lexdesk")
    event.add("sequence", int((now - _FIRST_SEQUENCE).total_seconds()) if now > _FIRST_SEQUENCE else 0)
    event.add("dtstamp", now)
    event.add("dtstart", day)
    event.add("dtend", day + timedelta(1))
    event.add("summary", summary)
    event.add("description", writable("\n".join([*renewal.doubts, *steps])))
    event.add("transp", "TRANSPARENT")
    event.add_component(_alarm(summary, (day - renewal.today).days))
    return event


def _alarm(summary: str, days_left: int) -> Alarm:
    """Outlook keeps one alarm for an event, and neither it nor Google takes one after the event's start."""
    ahead = next((timedelta(days) - _MORNING for days in _DAYS_AHEAD if days < days_left), timedelta(0))
    alarm = Alarm()
    alarm.add("action", "DISPLAY")
    alarm.add("description", summary)
    alarm.add("trigger", -ahead)
    return alarm
