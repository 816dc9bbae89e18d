"""The steps and doubts behind an agreement's dates, in words."""

from datetime import date

from lexdesk.core.answer import Status
from lexdesk.core.display import count_of, format_date
from lexdesk.core.fields import FIELDS_BY_ID
from lexdesk.derivation.description import day_in_words
from lexdesk.derivation.provisions import Provision
from lexdesk.derivation.standing import Dates, Step
from lexdesk.derivation.term_calendar import Deadline, NoticeDay, NoticePeriod, NoticeRule


class Workings:
    """Records a calculation's steps and doubts in `dates`. A step with no clause belongs to `contract_id`."""

    def __init__(self, dates: Dates, contract_id: int) -> None:
        self._dates, self._contract_id = dates, contract_id

    def _cite(self, provision: Provision, text: str) -> None:
        self._step(Step(text, provision.contract_id, provision.field_id, provision.is_verified))
        label = FIELDS_BY_ID[provision.field_id].label
        if provision.cell.lapsed:
            self._doubt(f"{label}: the text or answer behind it has changed since it was verified.")
        elif provision.cell.status is Status.UNKNOWN:
            self._doubt(f"{label}: it may be on pages that were not read.")
        elif provision.cell.status is Status.POSSIBLE:
            self._doubt(f"{label}: {provision.cell.details.get('doubt', 'the answer is only possible')}.")
        elif len(provision.values) > 1:
            self._doubt(f"{label}: it has more than one value.")

    def _say(self, text: str) -> None:
        self._step(Step(text, self._contract_id))

    def _step(self, step: Step) -> None:
        if step not in self._dates.steps:
            self._dates.steps += (step,)

    def _doubt(self, text: str) -> None:
        if text not in self._dates.doubts:
            self._dates.doubts += (text,)

    def _notice_rule(self, provision: Provision) -> NoticeRule | None:
        if length := next(reversed(provision.lengths), None):
            opens = provision.notice.window_opens
            if opens and opens.approximate_days <= length.approximate_days:
                opens = None
            notice = NoticePeriod(length, provision.notice.in_business_days, opens)
            period = count_of(length.count, "business day") if notice.in_business_days else str(length)
            window = f", and no more than {opens}," if opens else ""
            self._cite(provision, f"Notice at least {period}{window} before the end stops a renewal.")
            return notice
        if day := provision.notice.due_by:
            self._cite(provision, f"Notice is due by {day_in_words(day)}.")
            return NoticeDay(day.month, min(day.day, 28) if day.month == 2 else day.day)
        self._cite(provision, "The period of notice is not known.")
        self._doubt("No period of notice was found. Notice may be due well before the term ends.")
        return None

    def _missed(self, deadline: Deadline) -> None:
        self._dates.missed_deadline = deadline.safe
        self._say(f"The deadline of {format_date(deadline.safe)} has passed.")

    def _deadline(self, end: date, notice: NoticeRule) -> None:
        deadline = notice.before(end)
        self._dates.next_notice_deadline, self._dates.notice_opens = deadline.safe, deadline.opens
        sums = f" ({format_date(end)} less {notice})" if isinstance(notice, NoticePeriod) else ""
        self._say(f"To leave on {format_date(end)}, give notice by {format_date(deadline.safe)}{sums}.")
        if deadline.opens:
            self._say(f"Give it no earlier than {format_date(deadline.opens)}.")
        if deadline.safe < self._dates.today:
            self._doubt(
                f"The safe deadline has passed, but notice may be in time until {format_date(deadline.latest)}."
            )
