from datetime import date, timedelta

from icalendar import Calendar

from lexdesk.library import Library
from tests.support.contracts import SUBSCRIPTION, contract_pdf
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
    assert [alarm.TRIGGER for alarm in event.walk("VALARM")] == [timedelta(-14, hours=9)]
    assert [alarm.TRIGGER for alarm in moved.walk("VALARM")] == [timedelta(-28, hours=9)]
    assert event["dtend"].dt == date(2027, 1, 1)


def test_no_dates_make_an_empty_calendar(tmp_path):
    with library_with(tmp_path, {"failed.pdf": "Empty."}) as library:
        assert exported(library) == []


def test_an_event_keeps_its_id_when_the_file_is_saved_again_and_shares_it_with_no_other(tmp_path):
    original = tmp_path / "subscription.pdf"
    original.write_bytes(contract_pdf(SUBSCRIPTION))
    with Library(tmp_path / "own.lexdesk") as library:
        library.add([original])
        library.correct(1, "expiration_date", ["2031-03-31"])
        (before,) = exported(library)
        original.write_bytes(original.read_bytes() + b"\n% saved again\n")
        library.add([original])
        (after,) = exported(library)
    with library_with(tmp_path, {"other.pdf": agreement()}) as library:
        (other,) = exported(library)
    assert before["uid"] == after["uid"] != other["uid"]
