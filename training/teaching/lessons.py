"""Teaches each topic of a library as a person would, and notes how every contract is answered."""

import random
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexdesk.teaching.answering import candidates, found_from
from lexdesk.teaching.learning import learn
from lexdesk.teaching.shortlist import Specimen
from training.teaching.libraries import Labelled

_FEWEST_WITH_CLAUSE = 9


class Lesson(NamedTuple):
    examples: int  # contracts whose passages are given
    verdicts: int = 0  # other contracts, which a person has reviewed
    library_size: int | None = None

    def __str__(self) -> str:
        verdicts = f", {self.verdicts} verdicts" if self.verdicts else ""
        return f"from {self.examples}{verdicts}{f', library of {self.library_size}' if self.library_size else ''}"


LESSONS = (Lesson(5), Lesson(1), Lesson(5, verdicts=10), Lesson(3, library_size=6), Lesson(5, library_size=20))


class Outcomes(NamedTuple):
    """A row for each contract of each lesson."""

    source: NDArray[np.str_]
    lesson: NDArray[np.str_]
    topic: NDArray[np.str_]
    was_taught: NDArray[np.bool_]  # it gave an example or has a verdict
    is_there: NDArray[np.bool_]
    is_right: NDArray[np.bool_]  # the first evidence touches a labelled passage
    signs: NDArray[np.float64]
    found_from: NDArray[np.float64]


def simulate(libraries: dict[str, list[list[Labelled]]], lessons: Sequence[Lesson] = LESSONS) -> Outcomes:
    """The first lesson is given in three libraries of each source, or three times in one; the others once."""
    rows = [
        (source, str(lesson), topic, *outcome)
        for source, of_source in libraries.items()
        for repeat, library in enumerate(of_source * (3 // len(of_source)))
        for topic in sorted({topic for contract in library for topic in contract.places})
        if sum(topic in contract.places for contract in library) >= _FEWEST_WITH_CLAUSE
        for lesson in lessons
        if lesson == lessons[0] or repeat == 0
        for outcome in _taught(library, topic, lesson, random.Random(f"{topic} {repeat}"))
    ]
    return Outcomes(*map(np.array, zip(*rows, strict=True)))


def _taught(library: list[Labelled], topic: str, lesson: Lesson, chance: random.Random) -> Iterator[tuple[Any, ...]]:
    order = chance.sample(range(len(library)), len(library))
    givers = [at for at in order if topic in library[at].places][: lesson.examples]
    others = chance.sample([at for at in order if at not in givers], len(order) - len(givers))
    reviewed = others[: lesson.verdicts]
    specimens = [
        Specimen(library[at].prose, library[at].prose.touched_by(library[at].clause(topic)) if at in reviewed else None)
        for at in [*givers, *others][: lesson.library_size]
    ]
    model = learn([passage for at in givers for passage in library[at].passages(topic)], specimens)
    for at, contract in enumerate(library):
        pieces, signs = candidates(model, contract.prose)
        spans, _ = contract.prose.quote(pieces[0])
        is_right = any(start < spans[-1].end and spans[0].start < end for start, end in contract.clause(topic))
        yield at in givers or at in reviewed, topic in contract.places, is_right, signs[0], found_from(model.norms)
