"""The columns that the grid can show, and ready-made sets of them."""

from collections.abc import Iterable
from dataclasses import dataclass

from lexdesk.core.fields import Field, ValueType


@dataclass(frozen=True, slots=True)
class Column:
    id: str
    label: str
    width: int  # in average characters
    field: Field | None = None


NAME = Column("file:name", "Contract", 44)
FOLDER = Column("file:folder", "Folder", 24)
PAGES = Column("file:pages", "Pages", 13)

PRESETS = {
    "Key terms": (
        *("parties", "agreement_date", "expiration_date", "governing_law"),
        *("termination_for_convenience", "anti_assignment", "change_of_control", "cap_on_liability", "document_name"),
    ),
    "Renewals": (
        *("expiration_date", "renewal_term", "notice_period_to_terminate_renewal"),
        *("termination_for_convenience", "effective_date", "parties"),
    ),
    "Due diligence": (
        *("change_of_control", "anti_assignment", "termination_for_convenience", "exclusivity", "non_compete"),
        *("most_favored_nation", "rofr_rofo_rofn", "minimum_commitment", "ip_ownership_assignment"),
        *("uncapped_liability", "expiration_date", "governing_law", "parties"),
    ),
}
_WIDTHS = {ValueType.TEXT: 38, ValueType.NAMES: 38, ValueType.PLACES: 21}


def columns_for(ids: Iterable[str], fields: dict[str, Field]) -> list[Column]:
    """The contract's name always leads. An id that names nothing in this library is left out."""
    known = {FOLDER.id: FOLDER, PAGES.id: PAGES}
    for field in fields.values():
        known[field.id] = Column(field.id, field.label, _WIDTHS.get(field.value_type, 20), field)
    return [NAME, *(known[column_id] for column_id in ids if column_id in known)]
