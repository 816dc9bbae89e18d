"""A contract's identity, to which all that people enter is attached. It follows the bytes, not the file's name.

Identical files have one identity. Results have the id of their identity, so a content's id serves as either.
"""

from collections.abc import Iterable

from sqlite_utils import Database

from lexdesk.core.errors import CONTRACT_GONE, LibraryError
from lexdesk.store.sql import among


def find(db: Database, digest: str) -> int | None:
    row = db.execute("SELECT id FROM identities WHERE digest = ?", (digest,)).fetchone()
    return None if row is None else int(row[0])


def digest_of(db: Database, identity: int) -> str | None:
    digest: str | None = db.execute("SELECT digest FROM identities WHERE id = ?", (identity,)).fetchone()[0]
    return digest


def note_password(db: Database, identity: int) -> None:
    """It was read with a password, so its text is not to be passed on unasked."""
    db.execute("UPDATE identities SET had_password = 1 WHERE id = ?", (identity,))


def of_digest(db: Database, digest: str) -> int:
    return find(db, digest) or db.execute("INSERT INTO identities (digest) VALUES (?)", (digest,)).lastrowid or 0


def of_contract(db: Database, contract_id: int) -> int:
    """A file that could never be opened gets a temporary identity, until it is read."""
    row = db.execute("SELECT identity_id FROM files WHERE id = ?", (contract_id,)).fetchone()
    if row is None:
        raise LibraryError(CONTRACT_GONE)
    if row[0] is not None:
        return int(row[0])
    identity = db.execute("INSERT INTO identities DEFAULT VALUES").lastrowid or 0
    db.execute("UPDATE files SET identity_id = ? WHERE id = ?", (identity, contract_id))
    return identity


def holders(db: Database, identities: Iterable[int]) -> list[int]:
    """The contracts that have these identities."""
    return [row[0] for row in db.execute(f"SELECT id FROM files WHERE {among('identity_id', identities)} ORDER BY id")]


def first_holder(db: Database, identity: int) -> int | None:
    first: int | None = db.execute("SELECT min(id) FROM files WHERE identity_id = ?", (identity,)).fetchone()[0]
    return first


def lasting_keys(db: Database) -> dict[int, str]:
    """A stable key for each contract: its first version's digest. If several share that, the oldest keeps it."""
    rows = db.execute(
        "SELECT f.id, i.digest, coalesce(origin, i.digest) FROM files f JOIN identities i ON i.id = identity_id"
        " WHERE i.digest IS NOT NULL ORDER BY origin IS NOT NULL, i.id"
    )
    heirs: dict[str, str] = {}
    return {one: origin if heirs.setdefault(origin, digest) == digest else digest for one, digest, origin in rows}
