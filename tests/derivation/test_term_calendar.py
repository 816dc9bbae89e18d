from calendar import monthrange
from datetime import date, timedelta

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from lexdesk.core.durations import Duration
from lexdesk.derivation.term_calendar import NoticeDay, NoticePeriod, Schedule

quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)
days = st.dates(date(1995, 1, 1), date(2105, 1, 1))
month_ends = days.map(lambda day: day.replace(day=monthrange(day.year, day.month)[1]))
in_months = st.builds(Duration, st.integers(1, 24), st.sampled_from("MY"))
lengths = in_months | st.builds(Duration, st.integers(1, 400), st.sampled_from("DW"))


@quick
@given(month_ends, in_months, st.integers(0, 40))
def test_a_term_that_ends_with_a_month_always_does(first_end, length, term):
    after = Schedule(first_end, length).end_of(term) + timedelta(1)
    months = 12 * (after.year - first_end.year) + after.month - first_end.month - 1
    assert (after.day, months) == (1, term * length.count * (12 if length.unit == "Y" else 1))


def test_a_short_month_does_not_shift_later_terms():
    schedule = Schedule(date(2024, 1, 30), Duration(1, "M"))
    assert [schedule.end_of(term) for term in (1, 2)] == [date(2024, 2, 29), date(2024, 3, 30)]


@quick
@given(days | month_ends, lengths, days)
def test_each_day_lies_in_one_term(first_end, length, day):
    schedule = Schedule(first_end, length)
    term = schedule.term_on(day)
    assert day <= schedule.end_of(term)
    assert term == 0 or schedule.end_of(term - 1) < day


@quick
@given(days | month_ends, lengths)
def test_notice_on_the_deadline_leaves_the_whole_period(end, length):
    assert NoticePeriod(length).before(end).safe + length.delta <= end


@quick
@given(days, st.integers(1, 130), st.data())
def test_business_days_are_never_late_whatever_the_holidays(end, count, data):
    notice = NoticePeriod(Duration(count, "D"), in_business_days=True)
    back = data.draw(st.lists(st.integers(0, 2 * count + 10), max_size=notice.holidays))
    true = np.busday_offset(end, -count, roll="backward", holidays=[end - timedelta(days) for days in back]).item()
    deadline = notice.before(end)
    assert deadline.safe <= true <= deadline.latest
    assert deadline.latest == np.busday_offset(end, -count, roll="backward").item()


def test_a_day_of_the_year_is_the_last_one_before_the_end():
    notice = NoticeDay(10, 1)
    assert notice.before(date(2027, 12, 31)).safe == date(2027, 10, 1)
    assert notice.before(date(2027, 6, 30)).safe == date(2026, 10, 1)
