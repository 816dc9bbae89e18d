"""Who has signed a contract, as its signature blocks show."""

import datetime
from dataclasses import dataclass
from enum import StrEnum

from lexdesk.core.document import Span


class Signing(StrEnum):
    BLANK = "blank"
    INK = "ink"  # by hand, or a picture of a signature
    CONFORMED = "conformed"  # "/s/"
    ELECTRONIC = "electronic"  # an e-signature service's stamp
    DIGITAL = "digital"  # a signed field of the PDF; its certificate is not checked
    TYPED = "typed"  # a name in plain type on the line, which may or may not be meant as a signature


@dataclass(frozen=True, slots=True)
class SignatureBlock:
    """One party's place to sign. Witnesses, notaries and approvals as to form have none."""

    party: str  # as printed over or beside it, which may be a role such as "Customer"; or empty
    signing: Signing
    spans: tuple[Span, ...]
    signer: str = ""
    dates: tuple[datetime.date, ...] = ()  # two where its figures can be read either way, the month-first one first
    date_spans: tuple[Span, ...] = ()

    @property
    def is_signed(self) -> bool:
        return self.signing is not Signing.BLANK

    @property
    def date(self) -> datetime.date | None:
        """None if it is blank, handwritten or can be read two ways."""
        return self.dates[0] if len(self.dates) == 1 else None
