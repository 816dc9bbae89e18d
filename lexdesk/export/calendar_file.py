"""Deadlines as an iCalendar file, since a closed app can't remind anyone."""

import hashlib
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from icalendar import Alarm, Calendar, Event

from lexdesk import __version__
from lexdesk.core.errors import ExportError
from lexdesk.export.wording import writable
from lexdesk.portfolio.term import Certainty, Due, Renewal

_DAYS_AHEAD = (30, 7, 1)
_MORNING = timedelta(hours=9)
_WARNINGS = {Certainty.VERIFIED: "", Certainty.UNVERIFIED: " (unverified)", Certainty.DOUBTFUL: " (doubtful)"}
_FIRST_SEQUENCE = datetime(2025, 1, 1, tzinfo=UTC)


def write(renewals: Iterable[Renewal], path: Path) -> None:
    events = [_event(renewal, due) for renewal in renewals if (due := renewal.due)]
    if not events:
        raise ExportError("None of these contracts has a known date ahead, so there is nothing for a calendar.")
    calendar = Calendar()
    calendar.add("prodid", f"-//LexDesk//LexDesk {__version__}//EN")
    calendar.add("version", "2.0")
    calendar.subcomponents += events
    path.write_bytes(calendar.to_ical())


def _event(renewal: Renewal, due: Due) -> Event:
    """An agreement has one event, so a later export moves it, and a corrected date leaves no wrong one behind."""
    now = datetime.now(UTC)
    who = f"{', '.join(renewal.parties)} ({renewal.name})" if renewal.parties else renewal.name
    summary = writable(f"{due.what}{_WARNINGS[renewal.certainty]}: {who}")
    steps = [step.text if step.is_verified else f"{step.text} Not verified." for step in renewal.steps]
    day = max(due.day, renewal.today)
    event = Event()
    event.add("uid", f"{hashlib.sha256(renewal.key.encode(errors='replace')).hexdigest()[:32]}@lexdesk")
    event.add("sequence", int((now - _FIRST_SEQUENCE).total_seconds()) if now > _FIRST_SEQUENCE else 0)
    event.add("dtstamp", now)
    event.add("dtstart", day)
    event.add("duration", timedelta(1))
    event.add("summary", summary)
    event.add("description", writable("\n".join([*renewal.doubts, *steps])))
    event.add("transp", "TRANSPARENT")
    event.subcomponents += [_alarm(summary, days) for days in _reminders(day, renewal.today)]
    return event


def _reminders(day: date, today: date) -> list[int]:
    return [days for days in _DAYS_AHEAD if days <= (day - today).days] or [0]


def _alarm(summary: str, days: int) -> Alarm:
    alarm = Alarm()
    alarm.add("action", "DISPLAY")
    alarm.add("description", summary)
    alarm.add("trigger", _MORNING - timedelta(days))
    return alarm
