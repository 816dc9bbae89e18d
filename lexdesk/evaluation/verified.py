"""Takes what a library's user has verified as the references."""

from collections.abc import Iterator

from lexdesk.core.answer import Status
from lexdesk.evaluation.references import Case, Expected
from lexdesk.store import Store, contents, entries


def verified_cases(store: Store) -> Iterator[Case]:
    """One for each distinct contract with a verdict that still stands, beside the models' own answers."""
    with store.reading() as db:
        for content_id in entries.verified_contents(db):
            references = {
                field_id: Expected(
                    entry.status is Status.FOUND, entry.values, tuple(passage.quotation for passage in entry.passages)
                )
                for field_id, entry in entries.load(db, content_id).items()
                if entry.stands
            }
            yield Case(references, contents.model_analysis(db, content_id))
