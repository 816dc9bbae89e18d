"""A place on a page where someone is to sign."""

from dataclasses import dataclass, field

from lexdesk.core.signatures import Signing
from lexdesk.sections.signatures.page_phrases import Area, PagePhrase

# In points.
SHORTEST_LINE, USUAL_LINE = 48, 190
CAPTION_DROP = 21


@dataclass(frozen=True, slots=True)
class Form:
    """What the labels around a place to sign say of it."""

    area: Area
    room: Area  # for the signature
    top: float  # the highest baseline
    name: list[PagePhrase] | None  # None where it has no such label
    date: list[PagePhrase] | None


@dataclass(eq=False, slots=True)
class SigningPlace:
    """A signature stands between `x0` and `x1`, on the baseline `y`. Its block begins at `left`."""

    left: float
    x0: float
    x1: float
    y: float
    phrases: list[PagePhrase] = field(default_factory=list)
    signing: Signing = Signing.BLANK
    signer: str = ""
    party: PagePhrase | None = None  # where its own row names one
    form: Form | None = None


def nearest(places: list[SigningPlace], x0: float, x1: float, y: float, reach: float) -> SigningPlace | None:
    near = (one for one in places if abs(one.y - y) < reach and min(one.x1, x1) - max(one.x0, x0) > 4)
    return min(near, key=lambda one: abs(one.y - y) + 0.1 * max(one.x0 - x0, x1 - one.x1, 0), default=None)
