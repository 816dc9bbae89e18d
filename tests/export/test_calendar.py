from datetime import date, timedelta

import pytest
from icalendar import Calendar

from lexdesk.core.errors import ExportError
from tests.support.libraries import library_with
from tests.support.portfolio import agreement

TODAY = date(2026, 12, 11)


def exported(library):
    path = library.path.with_suffix(".ics")
    library.export_calendar(path, library.renewals.on(TODAY))
    return Calendar.from_ical(path.read_bytes()).walk("VEVENT")


def test_a_deadline_has_reminders_and_keeps_its_id_when_it_is_corrected(tmp_path):
    with library_with(tmp_path, {"Ölmühle; a,b.pdf": agreement(), "failed.pdf": "Empty."}) as library:
        (event,) = exported(library)
        library.correct(1, "notice_period_to_terminate_renewal", ["30 days"])
        (moved,) = exported(library)
    assert (event.start, moved.start, moved["uid"]) == (date(2026, 12, 31), date(2027, 3, 1), event["uid"])
    assert event["summary"].startswith("Notice to stop renewal (unverified)")
    assert "Ölmühle; a,b.pdf" in event["summary"]
    assert "31 Mar 2027 less 90 days" in event["description"]
    assert [alarm.TRIGGER for alarm in event.walk("VALARM")] == [timedelta(-days, hours=9) for days in (7, 1)]


def test_no_dates_make_no_file(tmp_path):
    with library_with(tmp_path, {"failed.pdf": "Empty."}) as library, pytest.raises(ExportError, match="known date"):
        library.export(tmp_path / "out.ics")
    assert not (tmp_path / "out.ics").exists()
