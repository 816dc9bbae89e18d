"""Learns a field from one library, and writes its answers there."""

import json
import zlib
from collections.abc import Sequence
from functools import lru_cache

from sqlite_utils import Database

from lexdesk.core.answer import Status
from lexdesk.core.fields import Field
from lexdesk.store import Store, contents, entries, queries, taught
from lexdesk.teaching.answering import answer
from lexdesk.teaching.learning import learn
from lexdesk.teaching.model import Model
from lexdesk.teaching.prose import Prose
from lexdesk.teaching.shortlist import Specimen

SAMPLE = 80  # contracts without a verdict to learn from, spread over the library
MOST_VERDICTS = 60  # of each kind, the latest

_model_of = lru_cache(maxsize=20)(Model.unpacked)


def learn_and_fill(store: Store, field: Field, examples: Sequence[str]) -> list[int]:
    """Gives the contracts whose answer changed. The library stays free for others to write to until the last step."""
    with store.reading() as db:
        learnt_from, serials = basis(db, field.id), taught.prose_serials(db)
        packed = learn(examples, _specimens(db, field.id)).packed()
        model = Model.unpacked(packed)  # as later imports will have it
        answers = {serial: answer(model, _prose(db, content_id)) for content_id, serial in serials.items()}
    with store.writing() as db:
        taught.save(db, field, examples, learnt_from, packed)
        changed = [
            content_id
            for content_id, serial in taught.prose_serials(db).items()
            if contents.save_answer(
                db, content_id, field.id, answers.get(serial) or answer(model, _prose(db, content_id))
            )
        ]
        return queries.sharing(db, changed)


def fill_in(db: Database, content_id: int) -> None:
    """Answers every taught field for a contract that was just analysed."""
    if fields := taught.fields(db):
        prose = _prose(db, content_id)
        for field in fields:
            contents.save_answer(db, content_id, field.id, answer(_model_of(taught.model(db, field.id)), prose))


def basis(db: Database, field_id: str) -> str:
    """Changes with each verdict, and each time that the library has doubled."""
    size = len(taught.present_contents(db)).bit_length()
    return f"{size} {zlib.crc32(json.dumps(taught.verdicts(db, field_id)).encode())}"


def _specimens(db: Database, field_id: str) -> list[Specimen]:
    judged: dict[bool, list[Specimen]] = {True: [], False: []}
    verdicts = taught.verdicts(db, field_id)
    for content_id in verdicts:
        entry = entries.load(db, content_id, field_id)[field_id]
        is_there = entry.status is Status.FOUND
        if len(judged[is_there]) < MOST_VERDICTS:
            prose = _prose(db, content_id)
            chosen = prose.touched_by([span for passage in entry.passages for span in passage.spans])
            if chosen.any() == is_there:  # a yes with no passage teaches nothing
                judged[is_there].append(Specimen(prose, chosen))
    rest = [content_id for content_id in taught.present_contents(db) if content_id not in verdicts]
    size = min(SAMPLE, len(rest))
    return judged[True] + judged[False] + [Specimen(_prose(db, rest[at * len(rest) // size])) for at in range(size)]


def _prose(db: Database, content_id: int) -> Prose:
    return Prose.unpacked(taught.prose(db, content_id))
