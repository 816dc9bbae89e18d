"""From the clauses on term, renewal and notice to dates."""

from datetime import date, timedelta

from lexdesk.core.answer import Status
from lexdesk.core.display import format_date
from lexdesk.core.facts import Anchor, RenewalKind
from lexdesk.core.fields import PERPETUAL
from lexdesk.derivation.corrected_facts import days_of
from lexdesk.derivation.date_resolution import is_counted
from lexdesk.derivation.description import renewal_times
from lexdesk.derivation.provisions import Terms
from lexdesk.derivation.standing import Dates, Decision, DecisionKind, Standing, Step
from lexdesk.derivation.term_calendar import Deadline, NoticePeriod, NoticeRule, Schedule
from lexdesk.derivation.workings import Workings

_NEAR_MISS = 0.1


def deadlines(terms: Terms, today: date, decision: Decision | None = None) -> Dates:
    if decision and decision.kind is DecisionKind.TERMINATED:
        step = Step(f"Recorded as terminated on {format_date(decision.day)}.", terms.end.contract_id)
        if today < decision.day:
            return Dates(
                today=today, standing=Standing.ACTIVE, term_end=decision.day, earliest_exit=decision.day, steps=(step,)
            )
        return Dates(today=today, standing=Standing.TERMINATED, term_end=decision.day, steps=(step,))
    try:
        return _Calculation(terms, today, decision.day if decision else None).dates()
    except (OverflowError, ValueError):  # as datetime reports a year before 1 or after 9999
        return Dates(
            today=today,
            doubts=(
                "Its dates are too far in the past or future to work out. Check the term, the renewal and the notice.",
            ),
        )


def without_its_agreement(dates: Dates) -> None:
    """An amendment alone does not show whether its agreement renews."""
    dates.doubts += ("It is an amendment, and its agreement was not found.",)
    if dates.standing is Standing.EXPIRED:
        dates.standing, dates.term_end = Standing.UNKNOWN, None


class _Calculation(Workings):
    def __init__(self, terms: Terms, today: date, sent: date | None) -> None:
        self._terms, self._today, self._sent = terms, today, sent
        super().__init__(Dates(today=today), terms.end.contract_id)

    def dates(self) -> Dates:
        end = self._first_end()
        if self._sent:
            self._say(f"Notice was sent on {format_date(self._sent)}.")
        if end is not None:
            self._after(end)
        is_over = self._dates.standing is Standing.EXPIRED
        if self._terms.convenience.cell.status is Status.FOUND and not is_over:
            provision = self._terms.convenience
            text = "A party may also end it without cause, perhaps sooner."
            self._step(Step(text, provision.contract_id, provision.field_id, provision.is_verified, is_remark=True))
        return self._dates

    def _first_end(self) -> date | None:
        end = self._terms.end
        if not end.values:
            why = end.cell.details.get("missing", "")
            self._dates.is_unread = end.cell.status is Status.UNKNOWN
            self._dates.is_silent = not (
                end.is_present or self._terms.renewal.is_present or self._terms.notice.is_present
            )
            self._cite(end, "The end of the term is not known.")
            self._doubt(f"No end date: {why}." if why else "No end date was found.")
            return None
        value = min(end.values)
        if value == PERPETUAL:
            self._cite(end, "It has no end date.")
            if self._terms.renewal.is_present and self._terms.renewal.values != (PERPETUAL,) and not end.is_verified:
                self._cite(self._terms.renewal, "It has a clause on renewal.")
                self._doubt("It seems to have no end date, but also a renewal clause.")
            else:
                self._dates.standing, self._dates.is_endless = Standing.ACTIVE, True
            return None
        last_day, sums = date.fromisoformat(value), end.cell.details.get("arithmetic")
        latest = " at the latest" if end.term.is_at_the_latest else ""
        if latest and not end.is_verified:
            self._doubt("An event may end the term sooner.")
        self._cite_the_start()
        self._cite(end, f"The stated term ends on {format_date(last_day)}{latest}{f' ({sums})' if sums else ''}.")
        return last_day

    def _cite_the_start(self) -> None:
        """Adds the start to the steps. Confirming an end date verifies the start; correcting a length doesn't."""
        end, made, start = self._terms.end, self._terms.made, self._terms.start
        anchor = end.term.start.anchor
        if not is_counted(end.term) or (end.is_verified and not end.is_corrected):
            return
        if anchor is Anchor.EFFECTIVE_DATE and start.values:
            text, source = "It takes effect on", start
        elif anchor not in (Anchor.STATED_DAY, Anchor.EVENT) and made.values and not end.term.start.days:
            text, source = "It is dated", made
        else:
            return
        days = " or ".join(map(format_date, days_of(source.values)))
        self._step(Step(f"{text} {days}.", source.contract_id, source.field_id, source.is_verified))
        if end.is_corrected and source.cell.status is Status.POSSIBLE:
            self._doubt("The date that the term runs from needs checking.")

    def _after(self, end: date) -> None:
        renewal, notice = self._terms.renewal, self._terms.notice
        kind = renewal.renewal.kind
        if self._terms.automatic.is_verified:
            self._as_a_person_said(end)
            return
        if renewal.renewal.condition and kind in (None, RenewalKind.AUTOMATIC):
            kind = None
            self._doubt("Its renewal depends on a condition.")
        if kind == RenewalKind.AUTOMATIC:
            self._renews(end)
        elif kind is not None:
            self._needs_a_choice(end, kind)
        elif renewal.is_present and notice.is_present:
            if not (renewal.is_verified and notice.is_verified):
                self._doubt("It is taken to renew by itself, as there is a notice that stops renewal.")
            self._renews(end)
        elif renewal.cell.status is Status.NOT_FOUND and (renewal.is_verified or not notice.is_present):
            self._cite(renewal, "It does not renew." if renewal.is_verified else "No renewal was found.")
            if renewal.cell.score >= _NEAR_MISS and not renewal.is_verified:
                self._doubt("A passage may be a renewal clause.")
            self._ends(end)
        else:
            self._cite(renewal, "Whether it renews by itself is not known.")
            self._doubt("It may renew by itself.")
            if self._today <= end:
                self._dates.standing, self._dates.term_end = Standing.ACTIVE, end
                if notice.is_present:
                    self._last_chance(end, self._notice())

    def _as_a_person_said(self, end: date) -> None:
        """A person's verdict on automatic renewal overrides what was read from the renewal clause."""
        automatic, renewal = self._terms.automatic, self._terms.renewal
        kind = renewal.renewal.kind
        is_a_choice = kind not in (None, RenewalKind.AUTOMATIC)
        if automatic.is_present:
            self._cite(automatic, "It renews unless it is stopped.")
            self._renews(end)
        else:
            self._cite(automatic, "It does not renew by itself.")
            if kind and is_a_choice:
                self._needs_a_choice(end, kind)
            else:
                self._ends(end)
        is_struck_out = automatic.is_present and renewal.is_verified and not renewal.is_present
        if is_struck_out or (renewal.is_corrected and kind is not None and is_a_choice == automatic.is_present):
            self._doubt("What was entered for its renewal term and for automatic renewal disagree.")

    def _ends(self, end: date) -> None:
        self._dates.term_end = end
        self._dates.standing = Standing.ACTIVE if self._today <= end else Standing.EXPIRED
        self._dates.earliest_exit = end if self._today <= end else None

    def _needs_a_choice(self, end: date, kind: RenewalKind) -> None:
        renewal = self._terms.renewal
        how = "There is an option to renew" if kind is RenewalKind.OPTIONAL else "The parties may agree to renew"
        self._cite(renewal, f"{how}, but no renewal is assumed.")
        self._ends(end)
        if self._today > end or self._sent:
            self._doubt("It may have been renewed. If so, correct the expiration date or add the amendment.")
        elif period := renewal.renewal.notice_to_renew:
            deadline = NoticePeriod(period).before(end).safe
            self._say(f"Notice to renew: {format_date(end)} less {period} is {format_date(deadline)}.")
            if kind is RenewalKind.BY_AGREEMENT and not renewal.is_verified:
                self._doubt("Renewal needs both parties to agree, so this may not be a notice deadline.")
            if deadline >= self._today:
                self._dates.option_deadline = deadline
            else:
                self._dates.missed_deadline = deadline
        is_settled = renewal.is_verified or self._terms.automatic.is_verified
        if self._terms.notice.cell.status is Status.FOUND and not is_settled:
            self._doubt("It has a notice that stops renewal, so it may renew by itself.")
            if self._today > end:
                self._dates.standing, self._dates.term_end = Standing.UNKNOWN, None
            else:
                self._last_chance(end, self._notice())

    def _renews(self, end: date) -> None:
        renewal = self._terms.renewal
        length = next(iter(renewal.lengths), None)
        if length is None:
            self._renews_once(end, is_endless=PERPETUAL in renewal.values)
            return
        times = count if isinstance(count := renewal_times(renewal.renewal, self._terms.end.term), int) else None
        often = "at a time" if times is None else "once" if times == 1 else f"at a time, {times} times at most"
        self._cite(renewal, f"It renews by itself for {length} {often}.")
        if times is None and (limit := renewal.renewal.limit) and self._today > end:
            self._doubt(f"The renewals are limited to {limit}, and may be used up.")
        schedule = Schedule(end, length)
        term = schedule.term_on(self._today)
        if self._sent and self._ends_on_notice(schedule, self._sent, times):
            return
        if times is not None and term >= times:
            self._in_the_last_term(schedule.end_of(times))
            return
        self._dates.standing, self._dates.term_end = Standing.RENEWING, schedule.end_of(term)
        if term:
            lengths = f"{format_date(end)} + {term} × {length}"
            self._say(f"The current term ends on {format_date(schedule.end_of(term))} ({lengths}).")
        if (notice := self._notice()) is None:
            return
        exit_term = _first_open(schedule, notice, self._today, times)
        if exit_term > term:
            self._missed(notice.before(schedule.end_of(term)))
        self._dates.earliest_exit = schedule.end_of(exit_term)
        if exit_term == times:
            self._dates.standing = Standing.ACTIVE
            self._say(f"The last renewal ends on {format_date(schedule.end_of(exit_term))}, with no need of notice.")
        else:
            self._deadline(schedule.end_of(exit_term), notice)

    def _renews_once(self, end: date, *, is_endless: bool) -> None:
        """For a renewal that is endless or of unknown length, where only the first deadline can be worked out."""
        dates = self._dates
        self._cite(self._terms.renewal, "It then continues indefinitely." if is_endless else "It renews by itself.")
        notice = self._notice() if self._today <= end or self._sent else None
        if self._sent and self._sent <= (notice.before(end).safe if notice else end):
            self._ends(end)
            return
        dates.standing = Standing.RENEWING
        if self._today <= end:
            dates.term_end = end
            self._last_chance(end, notice)
        if is_endless and (self._today > end or dates.next_notice_deadline is None):
            dates.standing, dates.term_end, dates.is_endless = Standing.ACTIVE, None, True
        elif dates.next_notice_deadline is None:
            self._doubt("How long a renewal lasts is not known.")

    def _in_the_last_term(self, end: date) -> None:
        self._say(f"The last renewal ends on {format_date(end)}.")
        if self._today <= end or self._terms.renewal.is_verified:
            self._ends(end)
        else:
            self._doubt("Its renewals seem to be used up. Verify the clause on renewal.")

    def _ends_on_notice(self, schedule: Schedule, sent: date, times: int | None) -> bool:
        """Applies a notice that was sent. False if it was too early to count, so the deadline is still shown."""
        notice, current = self._notice(), schedule.term_on(sent)
        term = _first_open(schedule, notice, sent, times) if notice else min(current, times or current)
        end = schedule.end_of(term)
        deadline = notice.before(end) if notice else Deadline(end, end)
        if deadline.opens and sent < deadline.opens and term != times:
            if self._today <= end:
                self._doubt(f"The notice was sent outside its window. The next opens on {format_date(deadline.opens)}.")
            return False
        if term > current:
            self._doubt(f"The notice came too late for the term ending on {format_date(schedule.end_of(current))}.")
        elif sent > deadline.safe:
            self._doubt("Whether the notice was in time depends on which holidays count.")
        self._say(f"With that notice it ends on {format_date(end)}.")
        self._ends(end)
        self._dates.term_end = min(end, schedule.end_of(schedule.term_on(self._today)))
        return True

    def _notice(self) -> NoticeRule | None:
        earlier, notice = len(self._dates.doubts), self._notice_rule(self._terms.notice)
        if not self._sent:
            self._dates.notice_doubts += self._dates.doubts[earlier:]
        return notice

    def _last_chance(self, end: date, notice: NoticeRule | None) -> None:
        if notice is None:
            return
        if (deadline := notice.before(end)).latest < self._today:
            self._missed(deadline)
        else:
            self._dates.earliest_exit = end
            self._deadline(end, notice)


def _first_open(schedule: Schedule, notice: NoticeRule, day: date, times: int | None) -> int:
    """The first term that a notice given on `day` is in time to end."""
    ahead = notice.length.approximate_days - 4 if isinstance(notice, NoticePeriod) else 0
    term = schedule.term_on(day + timedelta(max(ahead, 0)))
    while notice.before(schedule.end_of(term)).latest < day:
        term += 1
    return term if times is None else min(term, times)
