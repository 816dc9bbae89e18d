from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexdesk.core.answer import Status
from lexdesk.core.durations import Duration
from lexdesk.core.facts import DayOfYear, Notice, RenewalKind, RenewalTerm, Term
from lexdesk.core.fields import (
    CONVENIENCE,
    EFFECTIVE_DATE,
    EXPIRATION_DATE,
    RENEWAL_NOTICE,
    RENEWAL_TERM,
)
from lexdesk.core.records import Cell, Verdict
from lexdesk.derivation.deadlines import deadlines
from lexdesk.derivation.provisions import TERMS_FIELDS, Provision, Terms
from lexdesk.derivation.standing import Decision, DecisionKind, Standing

ABSENT, UNREAD = Cell(Status.NOT_FOUND), Cell(Status.UNKNOWN)
day = date.fromisoformat


YEAR = Duration(1, "Y")


def cell(*values, status=Status.FOUND, verdict=None, fact=None, **details):
    return Cell(status, values, verdict=verdict, details=details, fact=fact)


def renews(*values, kind=RenewalKind.AUTOMATIC, verdict=None, **parts):
    return cell(*values, verdict=verdict, fact=RenewalTerm(kind, **parts))


def on(today, sent=None, **changes):
    """The initial term ends on 31 March 2022 and renews yearly, with 90 days' notice."""
    cells = {"made": ABSENT, "start": ABSENT, "end": cell("2022-03-31"), "renewal": renews("P1Y")}
    cells = cells | {"notice": cell("P90D"), "convenience": ABSENT, "automatic": ABSENT} | changes
    facts = (Provision(1, one, given) for one, given in zip(TERMS_FIELDS, cells.values(), strict=True))
    return deadlines(Terms(*facts), day(today), sent and Decision(DecisionKind.NOTICE_SENT, day(sent)))


def test_a_deadline_that_has_passed_gives_way_to_the_next():
    dates = on("2027-01-02")
    assert (dates.standing, dates.term_end) == (Standing.RENEWING, day("2027-03-31"))
    assert (dates.missed_deadline, dates.next_notice_deadline) == (day("2026-12-31"), day("2028-01-01"))
    assert (dates.earliest_exit, dates.doubts) == (day("2028-03-31"), ())
    assert [step.field_id for step in dates.steps if step.field_id] == [EXPIRATION_DATE, RENEWAL_TERM, RENEWAL_NOTICE]


def test_the_deadline_is_still_open_on_the_day():
    assert on("2026-12-31").next_notice_deadline == day("2026-12-31")


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(
    st.dates(date(2000, 1, 1), date(2040, 1, 1)) | st.sampled_from([date(2024, 2, 29), date(2023, 1, 30)]),
    st.dates(date(2000, 1, 1), date(2060, 1, 1)),
    st.sampled_from(["P1M", "P3M", "P1Y", "P5Y", "P30D"]),
    st.sampled_from(["P1D", "P30D", "P90D", "P6M", "P1Y"]),
)
def test_what_renews_never_expires_and_no_deadline_is_skipped(end, today, length, notice):
    terms = {"end": cell(str(end)), "renewal": renews(length), "notice": cell(notice)}
    dates = on(str(today), **terms)
    assert dates.standing is Standing.RENEWING
    assert today <= dates.next_notice_deadline < dates.earliest_exit
    assert today <= dates.term_end <= dates.earliest_exit
    assert on(str(dates.next_notice_deadline), **terms).earliest_exit == dates.earliest_exit
    assert on(str(dates.next_notice_deadline + timedelta(1)), **terms).earliest_exit > dates.earliest_exit


@pytest.mark.parametrize("kind", ["optional", "by agreement"])
def test_an_option_is_never_assumed_taken(kind):
    terms = {"renewal": renews("P1Y", kind=RenewalKind(kind), notice_to_renew=Duration(60, "D")), "notice": ABSENT}
    before, after = on("2022-01-02", **terms), on("2022-04-01", **terms)
    assert (before.standing, before.option_deadline, before.next_notice_deadline) == ("active", day("2022-01-30"), None)
    assert (after.standing, after.term_end) == (Standing.EXPIRED, day("2022-03-31"))
    assert "may have been renewed" in after.doubts[0]


@pytest.mark.parametrize(
    ("changes", "standing"),
    [
        ({"renewal": ABSENT, "notice": ABSENT}, Standing.EXPIRED),
        ({"renewal": UNREAD, "notice": UNREAD}, Standing.UNKNOWN),
        ({"renewal": ABSENT}, Standing.UNKNOWN),
        ({"renewal": cell("P1Y"), "notice": ABSENT}, Standing.UNKNOWN),
        ({"renewal": renews("P1Y", kind=RenewalKind.OPTIONAL)}, Standing.UNKNOWN),
        ({"renewal": renews()}, Standing.RENEWING),
        ({"renewal": renews("P0D")}, Standing.RENEWING),
        ({"renewal": renews("perpetual")}, Standing.ACTIVE),
        ({"renewal": renews("P1Y", times=2)}, Standing.UNKNOWN),
        ({"renewal": renews("P1Y", times=2, verdict=Verdict.CONFIRMED)}, Standing.EXPIRED),
        ({"notice": ABSENT}, Standing.RENEWING),
        ({"end": cell()}, Standing.UNKNOWN),
        ({"end": cell("perpetual"), "renewal": ABSENT}, Standing.ACTIVE),
        ({"end": cell("perpetual")}, Standing.UNKNOWN),
        ({"renewal": renews("P9999Y")}, Standing.UNKNOWN),
    ],
)
def test_no_deadline_is_made_up(changes, standing):
    dates = on("2027-01-02", **changes)
    assert (dates.standing, dates.next_notice_deadline) == (standing, None)
    assert dates.doubts or standing in (Standing.EXPIRED, Standing.ACTIVE)


def test_the_last_renewal_needs_no_notice():
    twice = renews("P1Y", times=2)
    assert on("2022-06-01", renewal=twice).next_notice_deadline == day("2022-12-31")
    late = on("2023-02-01", renewal=twice)
    assert (late.next_notice_deadline, late.earliest_exit) == (None, day("2024-03-31"))


def test_of_two_readings_the_earlier_deadline_is_shown_with_a_doubt():
    dates = on("2026-06-01", notice=cell("P60D", "P90D", status=Status.POSSIBLE, doubt="words and figures differ"))
    assert dates.next_notice_deadline == day("2026-12-31")
    assert "words and figures differ" in dates.doubts[0]


def test_a_business_day_deadline_stays_in_sight_until_it_has_surely_passed():
    notice = cell("P10D", fact=Notice(in_business_days=True))
    assert on("2027-03-01", notice=notice).next_notice_deadline == day("2027-03-09")
    close = on("2027-03-17", notice=notice)
    assert (close.next_notice_deadline, bool(close.doubts)) == (day("2027-03-09"), True)
    assert on("2027-03-18", notice=notice).earliest_exit == day("2028-03-31")


def test_a_window_has_a_first_day_and_an_early_notice_does_not_count():
    window = cell("P90D", fact=Notice(window_opens=Duration(120, "D")))
    early = on("2026-11-02", sent="2026-11-01", notice=window)
    assert (early.notice_opens, early.next_notice_deadline) == (day("2026-12-01"), day("2026-12-31"))
    assert "outside its window" in early.doubts[0]
    assert on("2026-12-02", sent="2026-12-01", notice=window).next_notice_deadline is None


def test_notice_in_time_ends_it_and_late_notice_ends_it_a_term_later():
    assert on("2027-01-02", sent="2026-12-31").earliest_exit == day("2027-03-31")
    assert on("2027-04-01", sent="2026-12-31").standing is Standing.EXPIRED
    late = on("2027-01-02", sent="2027-01-01")
    assert (late.standing, late.term_end, late.earliest_exit) == ("active", day("2027-03-31"), day("2028-03-31"))
    assert "too late" in late.doubts[0]


def test_notice_may_be_due_by_a_fixed_day():
    assert on("2027-01-02", notice=cell(fact=Notice(due_by=DayOfYear(2, 29)))).next_notice_deadline == day("2027-02-28")


def test_correcting_the_length_does_not_vouch_for_the_start():
    end = cell("2022-03-31", verdict=Verdict.CORRECTED, fact=Term(lengths=(YEAR,)))
    start, term, *_ = on("2027-01-02", end=end, start=cell("2021-04-01")).steps
    assert (start.field_id, start.is_verified, term.is_verified) == (EFFECTIVE_DATE, False, True)


@pytest.mark.parametrize("verdict", [None, Verdict.CONFIRMED])
def test_a_right_to_leave_is_shown_as_verified_only_if_it_is(verdict):
    step = on("2027-01-02", convenience=cell(verdict=verdict)).steps[-1]
    assert (step.field_id, step.is_verified, step.is_remark) == (CONVENIENCE, bool(verdict), True)


@pytest.mark.parametrize(
    "changes",
    [
        {"renewal": Cell(Status.NOT_FOUND, score=0.15), "notice": ABSENT},
        {"renewal": renews("P1Y", limit=Duration(5, "Y"))},
        {"end": cell("2022-03-31", fact=Term(is_at_the_latest=True))},
        {"end": Cell(Status.FOUND, ("2022-03-31",), lapsed=True)},
    ],
)
def test_what_could_change_the_dates_is_a_doubt(changes):
    assert len(on("2027-01-02", **changes).doubts) == 1
