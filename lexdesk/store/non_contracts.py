"""Which files are not contracts: those that LexDesk took for something else, unless a person says otherwise."""

from collections.abc import Iterable

from sqlite_utils import Database

from lexdesk.core.document import Caution, CautionKind
from lexdesk.store import attributes
from lexdesk.store.sql import among

_IS_CONTRACT = attributes.Attribute("file:is_contract", "Contract or not", rests_on_wording=False)
_MARKED = Caution(CautionKind.NOT_A_CONTRACT, "Marked as not a contract. It is left out of deadlines and counts.")

# A condition on `files f`.
CONDITION = (
    "coalesce((SELECT value = 'no' FROM attributes"
    f" WHERE name = '{_IS_CONTRACT.name}' AND identity_id = f.identity_id),"
    f" (SELECT instr(cautions, '\"{CautionKind.NOT_A_CONTRACT}\"') FROM contents WHERE id = f.content_id), 0)"
)


def ids(db: Database, of: Iterable[int] | None = None) -> set[int]:
    return {row[0] for row in db.execute(f"SELECT id FROM files f WHERE {among('id', of)} AND {CONDITION}")}


def mark(db: Database, contract_ids: Iterable[int], is_contract: bool) -> list[int]:
    description = "Marked as a contract" if is_contract else "Marked as not a contract"
    return attributes.enter(db, contract_ids, _IS_CONTRACT, "yes" if is_contract else "no", description)


def rulings(db: Database, identity: int | None = None) -> dict[int, bool]:
    """By identity, whether a person said that it is a contract."""
    rows = db.execute(
        f"SELECT identity_id, value FROM attributes WHERE name = ? {'' if identity is None else 'AND identity_id = ?'}",
        (_IS_CONTRACT.name,) if identity is None else (_IS_CONTRACT.name, identity),
    )
    return {one: value == "yes" for one, value in rows}


def as_ruled(cautions: tuple[Caution, ...], is_contract: bool | None) -> tuple[Caution, ...]:
    if is_contract is None:
        return cautions
    others = tuple(caution for caution in cautions if caution.kind is not CautionKind.NOT_A_CONTRACT)
    return others if is_contract else (*others, _MARKED)
