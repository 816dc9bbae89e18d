"""The calendar behind renewals: where terms end, and the last day for notice."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache

from lexdesk.core.durations import Duration

_DAY = timedelta(1)


@dataclass(frozen=True, slots=True)
class Schedule:
    """Term 0 is the initial one, and term 1 the first renewal."""

    first_end: date
    length: Duration

    def end_of(self, term: int) -> date:
        """A term's last day. It is counted from the first renewal, so a short month does not shift later terms."""
        return _last_day(self.first_end, self.length.count * term, self.length.unit) if term else self.first_end

    def term_on(self, day: date) -> int:
        term = max(int((day - self.first_end).days / self.length.approximate_days), 0)
        while self.end_of(term) < day:
            term += 1
        return term


@dataclass(frozen=True, slots=True)
class Deadline:
    """The true deadline is no earlier than `safe` and no later than `latest`. They differ only by holidays."""

    safe: date
    latest: date
    opens: date | None = None


@dataclass(frozen=True, slots=True)
class NoticePeriod:
    length: Duration
    in_business_days: bool = False
    opens: Duration | None = None

    @property
    def holidays(self) -> int:
        """Days allowed for holidays. It is not known whose apply, so this allows a week of them plus one day in ten."""
        return 5 + self.length.count // 10 if self.in_business_days else 0

    def before(self, end: date) -> Deadline:
        if self.in_business_days:
            safe, latest = (_weekdays_before(end, self.length.count + spare) for spare in (self.holidays, 0))
        else:
            safe = latest = _less(end, self.length)
        return Deadline(safe, latest, min(_less(end, self.opens), safe) if self.opens else None)

    def __str__(self) -> str:
        if self.in_business_days:
            return f"{self.length.count} business days and {self.holidays} more for holidays"
        return str(self.length)


@dataclass(frozen=True, slots=True)
class NoticeDay:
    """Notice that is due by a day of the year, such as 1 October."""

    month: int
    day: int

    def before(self, end: date) -> Deadline:
        day = date(end.year - ((self.month, self.day) > (end.month, end.day)), self.month, self.day)
        return Deadline(day, day)


NoticeRule = NoticePeriod | NoticeDay


@lru_cache(maxsize=4096)
def _last_day(after: date, count: int, unit: str) -> date:
    return Duration(count, unit).last_day_from(after + _DAY)


@lru_cache(maxsize=4096)
def _less(day: date, length: Duration) -> date:
    earlier: date = day - length.delta
    return earlier


def _weekdays_before(end: date, count: int) -> date:
    weeks, rest = divmod(count, 5)
    day = end - timedelta(max(end.weekday() - 4, 0) + 7 * weeks)
    return day - timedelta(rest + 2 * (rest > day.weekday()))
