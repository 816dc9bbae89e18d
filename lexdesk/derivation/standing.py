"""Where an agreement stands on a given day."""

from datetime import date
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from lexdesk.derivation.missing_dates import MissingDate


class Standing(StrEnum):
    ACTIVE = "active"  # in force, and not known to renew by itself
    RENEWING = "renewing"  # in force, and renews unless notice is given
    EXPIRED = "expired"
    TERMINATED = "terminated"  # as a person recorded
    UNKNOWN = "unknown"


class Certainty(StrEnum):
    VERIFIED = "verified"  # a person has verified every answer that it rests on
    UNVERIFIED = "unverified"
    DOUBTFUL = "doubtful"


class DecisionKind(StrEnum):
    NOTICE_SENT = "notice sent"
    TERMINATED = "terminated"


class Decision(NamedTuple):
    kind: DecisionKind
    day: date


class Step(NamedTuple):
    """One line of the arithmetic. It has a `field_id` where it comes from a clause of that contract."""

    text: str
    contract_id: int
    field_id: str = ""
    is_verified: bool = True
    is_remark: bool = False  # no date rests on it


class Due(NamedTuple):
    day: date
    what: str
    is_notice: bool = False


class Dates(Struct, kw_only=True):
    """The dates and doubts that follow from an agreement's clauses."""

    today: date
    standing: Standing = Standing.UNKNOWN
    term_end: date | None = None  # the last day of the current term
    is_endless: bool = False
    next_notice_deadline: date | None = None  # for the notice that stops a renewal
    notice_opens: date | None = None
    missed_deadline: date | None = None  # for the current term
    option_deadline: date | None = None  # for the notice that takes an option to renew
    earliest_exit: date | None = None
    steps: tuple[Step, ...] = ()
    doubts: tuple[str, ...] = ()
    notice_doubts: tuple[str, ...] = ()  # the doubts that affect only the notice, not the term's end
    is_silent: bool = False  # no clause on its term or renewal was found
    is_unread: bool = False  # its end may be on pages that were not read

    @property
    def certainty(self) -> Certainty:
        if self.doubts:
            return Certainty.DOUBTFUL
        is_verified = all(step.is_verified or step.is_remark for step in self.steps)
        return Certainty.VERIFIED if is_verified else Certainty.UNVERIFIED

    @property
    def is_in_force(self) -> bool:
        return self.standing in (Standing.ACTIVE, Standing.RENEWING)

    @property
    def is_undated(self) -> bool:
        """Whether a deadline may exist whose date is unknown."""
        if self.standing is Standing.RENEWING:
            return self.next_notice_deadline is None
        return self.standing is Standing.UNKNOWN

    @property
    def due(self) -> Due | None:
        """The next thing to act on."""
        if self.next_notice_deadline:
            return Due(self.next_notice_deadline, "Notice to stop renewal", is_notice=True)
        if self.option_deadline:
            return Due(self.option_deadline, "Notice to renew", is_notice=True)
        if not (self.is_in_force and self.term_end):
            return None
        if self.standing is Standing.RENEWING:
            return Due(self.term_end, "Renews")
        return Due(self.earliest_exit or self.term_end, "Ends")

    def is_due_within(self, days: int) -> bool:
        due = self.due
        return due is not None and (due.day - self.today).days <= days


class Renewal(Dates, kw_only=True):
    contract_id: int  # the agreement
    controlling_id: int  # the document whose end date counts
    members: tuple[int, ...]  # the agreement, its amendments, and identical copies of them
    name: str
    parties: tuple[str, ...]  # other than the user's own
    decision: Decision | None = None
    missing_date: MissingDate | None = None
