"""A form's right answers, and the invented names that go in it."""

from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

SUPPLIERS = ("Corvane Telemetry, Inc.", "Brackwater Payroll Ltd", "Ostrel Networks LLC", "Fennimore Linen Pty Ltd")
CUSTOMERS = ("Dunmarrow Bakeries Limited", "Halcott Dental Group LLC", "Ivelford Marine Corp.", "Sarnholt Optik GmbH")
PEOPLE = ("Maren Okafor", "Luis A. Ferreira", "Chloe Whitlock", "Arjun Mehta", "Greta Lindqvist", "Owen McAllister")
ROLES = (("Supplier", "Customer"), ("Contractor", "Client"), ("Seller", "Buyer"), ("Service Provider", "Customer"))
DATE_STYLES = ("{0.day} {0:%B %Y}", "{0:%B} {0.day}, {0.year}", "{0:%d-%b-%Y}", "{0:%m/%d/%Y}")
PROSE = (
    "<p>The supplier's general conditions apply to this document. No other conditions apply, even if they are printed "
    "on a purchase order, and any change must be agreed in writing. Prices do not include sales taxes.</p>"
)


class Signer(NamedTuple):
    party: str
    is_signed: bool
    name: str
    day: date | None


@dataclass
class Form:
    pdf: bytes = b""
    cells: list[tuple[str, str]] = field(default_factory=list)
    options: list[tuple[str, bool]] = field(default_factory=list)
    signers: list[Signer] = field(default_factory=list)
    fields: dict[str, tuple[str, ...]] = field(default_factory=dict)
