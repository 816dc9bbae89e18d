"""The columns that the grid can show, and ready-made sets of them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from lexdesk.core.fields import PARTIES, Field, Group, ValueType
from lexdesk.core.sides import WHO_FIELDS
from lexdesk.gui.snapshot import NAME_COLUMN


@dataclass(frozen=True, slots=True)
class Column:
    id: str
    label: str
    width: int  # in average characters
    field: Field | None = None

    @property
    def is_own(self) -> bool:
        return self.field is not None and self.field.group is Group.OWN


NAME = Column(NAME_COLUMN, "Contract", 50)
FOLDER = Column("file:folder", "Folder", 24)
PAGES = Column("file:pages", "Pages", 13)

PRESETS = {
    "Key terms": (
        *("parties", "contract_type", "agreement_date", "expiration_date", "renewal_term", "governing_law"),
        *("termination_for_convenience", "anti_assignment", "change_of_control", "cap_on_liability", "payment_terms"),
    ),
    "Renewals": (
        *("next_notice_deadline", "current_term_end"),
        *("expiration_date", "renewal_term", "notice_period_to_terminate_renewal"),
        *("termination_for_convenience", "convenience_notice", "parties", "effective_date", "notice_address"),
    ),
    "Due diligence": (
        *("change_of_control", "anti_assignment", "assignment_consent", "termination_for_convenience"),
        *("exclusivity", "non_compete", "most_favored_nation", "rofr_rofo_rofn", "minimum_commitment"),
        *("ip_ownership_assignment", "uncapped_liability", "expiration_date", "governing_law", "parties"),
    ),
    "Commercial terms": (
        *("annual_fees", "contract_value"),
        *("payment_terms", "minimum_commitment", "price_restrictions", "most_favored_nation"),
        *("revenue_profit_sharing", "volume_restriction", "audit_rights", "warranty_duration", "parties"),
    ),
    "Who may do what": tuple(WHO_FIELDS),
    "Liability and risk": (
        *("cap_on_liability", "liability_cap", "uncapped_liability", "indemnity", "insurance", "liquidated_damages"),
        *("confidentiality", "data_protection", "force_majeure", "termination_for_cause", "dispute_resolution"),
    ),
}
_WIDTHS = {ValueType.TEXT: 38, ValueType.NAMES: 38, ValueType.PLACES: 24}
_OWN_WIDTHS = {
    "current_term_end": 25,
    "next_notice_deadline": 27,
    "contract_type": 22,
    "assignment_consent": 24,
    "expiration_date": 23,
    "renewal_term": 25,
}


def columns_for(ids: Iterable[str], fields: dict[str, Field], *, counterparty: bool = False) -> list[Column]:
    """The contract's name always leads. An id that names nothing in this library is left out."""
    known = {FOLDER.id: FOLDER, PAGES.id: PAGES}
    for field in fields.values():
        known[field.id] = Column(
            field.id, field.label, _OWN_WIDTHS.get(field.id) or _WIDTHS.get(field.value_type, 20), field
        )
        if field.group is Group.OWN:
            known[field.id] = replace(known[field.id], width=max(min(len(field.label) + 8, 40), 24))
    if counterparty:
        known[PARTIES] = replace(known[PARTIES], label="Counterparty")
    return [NAME, *(known[column_id] for column_id in ids if column_id in known)]
