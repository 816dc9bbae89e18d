"""What a person types to teach a field: its name and its examples."""

from collections.abc import Collection, Iterable
from itertools import count

from lexdesk.core.errors import LexDeskError
from lexdesk.core.fields import Field, Group, slug
from lexdesk.core.search_terms import WORD
from lexdesk.questions.question import LONGEST_QUESTION
from lexdesk.store.typed import one_line

LONGEST_NAME = 60
NO_QUESTION = "Does the contract have such a clause?"
LONGEST_EXAMPLE = 5000
MOST_EXAMPLES = 200


def named(name: str, question: str, others: Collection[Field], reserved: Collection[str]) -> Field:
    """A name such as most_favoured is taken for an id, and shown as "Most favoured"."""
    label, question = one_line(name), one_line(question)
    if not WORD.search(label):
        raise LexDeskError("Give the field a name, such as Force majeure.")
    if len(label) > LONGEST_NAME or len(question) > LONGEST_QUESTION:
        raise LexDeskError(f"A field's name can have {LONGEST_NAME} characters, and its question {LONGEST_QUESTION}.")
    field_id = slug(label)
    if label == field_id:
        label = label.replace("_", " ").capitalize()
    for other in others:
        if label.casefold() == other.label.casefold() or (field_id and field_id in (other.id, slug(other.label))):
            raise LexDeskError(f"There is already a field called “{other.label}”. Choose another name.")
    if field_id in reserved:
        raise LexDeskError(f"Search uses “{field_id}:” already. Choose another name.")
    taken = {other.id for other in others}
    field_id = field_id or next(free for number in count(1) if (free := f"taught_{number}") not in taken)
    return Field(field_id, label, Group.TAUGHT, question or NO_QUESTION)


def tidied(typed: Iterable[str], *, may_be_none: bool = False) -> tuple[str, ...]:
    """Each example once and on one line. Those with no words are left out."""
    examples = tuple(dict.fromkeys(filter(WORD.search, map(one_line, [typed] if isinstance(typed, str) else typed))))
    if not examples and not may_be_none:
        raise LexDeskError("Give at least one example: a sentence or two from a contract that has the clause.")
    if len(examples) > MOST_EXAMPLES:
        raise LexDeskError(f"A field can have {MOST_EXAMPLES} examples at most. About five are enough to start.")
    if max(map(len, examples), default=0) > LONGEST_EXAMPLE:
        raise LexDeskError(f"An example can have {LONGEST_EXAMPLE:,} characters at most. Give only the clause itself.")
    return examples
