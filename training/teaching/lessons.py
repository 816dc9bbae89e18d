"""Teaches each topic of a library as a person would, and notes how every contract is answered."""

import random
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexdesk.teaching.answering import candidates, found_from
from lexdesk.teaching.filling import SAMPLE
from lexdesk.teaching.learning import learn
from lexdesk.teaching.shortlist import Specimen
from training.teaching.libraries import Labelled

_FEWEST_WITH_CLAUSE = 9


class Lesson(NamedTuple):
    examples: int  # contracts whose passages are given
    reviewed: float = 0  # the share of the library that has a verdict
    library_size: int | None = None

    def __str__(self) -> str:
        verdicts = f", {self.reviewed:.0%} reviewed" if self.reviewed else ""
        return f"from {self.examples}{verdicts}{f', library of {self.library_size}' if self.library_size else ''}"


LESSONS = (Lesson(5), Lesson(1), Lesson(5, reviewed=0.3), Lesson(3, library_size=6), Lesson(5, library_size=25))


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


def simulate(libraries: dict[str, list[Labelled]], lessons: Sequence[Lesson] = LESSONS) -> Outcomes:
    """In a small library, the first lesson is given several times with other examples."""
    rows = [
        (source, str(lesson), topic, *outcome)
        for source, library in libraries.items()
        for repeat in range(max(1, SAMPLE // len(library)))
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
    reviewed = others[: round(lesson.reviewed * len(library))]
    studied = [*givers, *others][: lesson.library_size or SAMPLE + len(reviewed)]
    specimens = [
        Specimen(library[at].prose, library[at].prose.touched_by(library[at].clause(topic)) if at in reviewed else None)
        for at in studied
    ]
    model = learn([passage for at in givers for passage in library[at].passages(topic)], specimens)
    for at, contract in enumerate(library):
        pieces, signs = candidates(model, contract.prose)
        spans, _ = contract.prose.quote(pieces[0])
        is_right = any(start < spans[-1].end and spans[0].start < end for start, end in contract.clause(topic))
        yield at in givers or at in reviewed, topic in contract.places, is_right, signs[0], found_from(model.norms)
