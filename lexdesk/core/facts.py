"""What a contract states, as typed records. `derivation` works out values, details and deadlines from them.

Facts are stored under these names: add a part with a default, and never rename one. A part that is a tuple of days or
lengths is empty for a blank, and has two where the words can be read two ways, as "sixty (90) days" can.
"""

from datetime import date
from decimal import Decimal
from enum import StrEnum
from typing import Literal

from msgspec import Struct

from lexdesk.core.durations import Duration
from lexdesk.core.durations import Renewal as RenewalKind

__all__ = [
    "Anchor",
    "DayOfYear",
    "Fact",
    "Notice",
    "Parties",
    "Party",
    "RenewalKind",
    "RenewalTerm",
    "Right",
    "Start",
    "Sum",
    "Term",
]


class Anchor(StrEnum):
    """What a day is counted from."""

    EFFECTIVE_DATE = "effective date"
    AGREEMENT_DATE = "agreement date"
    LAST_SIGNATURE = "last signature"
    STATED_DAY = "stated day"
    EVENT = "event"


class _Record(Struct, frozen=True, omit_defaults=True, tag=True, gc=False):
    pass


class Start(_Record, frozen=True):
    """When a contract is made, takes effect or begins its term."""

    anchor: Anchor = Anchor.EFFECTIVE_DATE
    days: tuple[date, ...] = ()  # the stated day, or that of the last signature or the event, where it is known
    event: str = ""  # as worded: "the Go-Live Date"
    after: Duration | None = None  # "30 days after" the anchor
    on_first_of_next_month: bool = False
    is_implied: bool = False  # no start is stated, so the contract is taken to start when it is made
    is_doubt_derived: bool = False  # set by derivation: the answer is only possible because of its arithmetic


class Term(_Record, frozen=True):
    """The initial term. With no length, end or `is_endless` it is blank, or runs until an event."""

    start: Start = Start()
    lengths: tuple[Duration, ...] = ()
    counts_first_day: bool = True  # false of "three years from", "after" and "on the third anniversary of"
    ends: tuple[date, ...] = ()  # the stated last day
    is_endless: bool = False
    is_at_the_latest: bool = False  # an event may end it sooner
    to_end_of: Literal["month", "year"] | None = None  # it runs on to the end of that calendar month or year
    is_end_corrected: bool = False  # a person gave `ends`, which stands whatever the length would give
    is_doubt_derived: bool = False  # as in `Start`


class Right(_Record, frozen=True):
    """Who holds a right or bears a restriction."""

    holders: tuple[str, ...] = ()  # legal names, as in `Parties`; or as worded, where no party is known by that name
    is_mutual: bool = False


class RenewalTerm(_Record, frozen=True):
    kind: RenewalKind | None = None
    lengths: tuple[Duration, ...] = ()  # of one renewal
    times: int | Literal["unlimited"] | None = None
    is_endless: bool = False  # after the initial term it goes on until a party ends it
    is_as_long_as_term: bool = False  # "for like periods"
    limit: Duration | None = None  # on all the renewals together
    limit_includes_term: bool = False
    condition: str = ""  # in words
    holder: Right | None = None  # of an option
    notice_to_renew: Duration | None = None  # how long before the end an option must be taken


class DayOfYear(_Record, frozen=True):
    month: int
    day: int


class Notice(_Record, frozen=True):
    """A period of notice, or any other period that may be counted in business days."""

    lengths: tuple[Duration, ...] = ()
    in_business_days: bool = False
    window_opens: Duration | None = None  # it may be given no earlier than this before the end
    due_by: DayOfYear | None = None
    holder: Right | None = None


class Sum(_Record, frozen=True):
    currency: str  # ISO 4217
    amount: Decimal
    times_a_year: int = 1  # 12 for a monthly fee, where the field asks for a year's
    units: int = 1  # of a price for each seat, vehicle or the like
    plus: "tuple[Sum, ...]" = ()  # further charges, in the same currency

    @property
    def own_total(self) -> Decimal:
        return self.amount * self.units * self.times_a_year


class Party(_Record, frozen=True):
    legal_name: str
    defined_names: tuple[str, ...] = ()


class Parties(_Record, frozen=True):
    members: tuple[Party, ...] = ()


Fact = Start | Term | RenewalTerm | Notice | Sum | Parties | Right
