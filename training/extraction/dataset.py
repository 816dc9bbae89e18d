"""Gathers every example into one file, which is all that fitting needs: python -m training.extraction.dataset DATA"""

import gzip
import pickle
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

from lexdesk.extraction.labels import Role
from lexdesk.text.sentences import last_words
from training.extraction.contracts import training_contracts
from training.extraction.denials import denial_of
from training.extraction.examples import DATASET, Example, Mark, written_sentences

_VARIANTS = 5
_SHORT, _SHORT_RATE = 250, 1.6  # characters; such lines cost little, and hold most titles, parties and dates
_CELL, _CELL_RATE = 60, 3.0  # characters; a form's rows cost less still
_FORM_HEADINGS = ("ORDER FORM. ", "Key Terms. ", "Subscription Details. ", "Schedule 1. Particulars. ", "Cover Page. ")
_LABEL = re.compile(r"[^:.]{3,45}: ")
# Words of one kind can stand in for each other, so that a role is learnt from its setting and not from its words.
_KINDS = {
    **dict.fromkeys((Role.DATED, Role.SIGNED, Role.START, Role.END), "date"),
    **dict.fromkeys((Role.YEARLY, Role.QUARTERLY, Role.MONTHLY, Role.WEEKLY, Role.TOTAL), "sum"),
    **dict.fromkeys((Role.NOTICE, Role.EXIT, Role.OPTNOTICE), "notice"),
    Role.PARTY: "name",
    Role.LAW: "place",
}


class Variations:
    def __init__(self, examples: list[Example], prose: list[Example]) -> None:
        self._random, self._prose = Random(0), prose
        self._whole = [one for one in examples if one.trust is None and one.text[:1].isupper() and one.text[-1] == "."]
        self._stand_ins: dict[str, list[str]] = defaultdict(list)
        for example in examples:
            for role, start, end in example.marks:
                if role in _KINDS and start >= 0:
                    self._stand_ins[_KINDS[Role(role)]].append(example.text[start:end])

    def of(self, example: Example) -> Iterator[Example]:
        for _ in range(_VARIANTS):
            varied = replace(self._in_another_setting(self._with_other_words(example)), rate=example.rate / _VARIANTS)
            capitals = varied.text.upper()
            is_shouted = self._random.random() < 0.05 and len(capitals) == len(varied.text)
            yield replace(varied, text=capitals) if is_shouted else varied

    def in_place(self, example: Example) -> list[Example]:
        """A contract's sentence keeps its context, and shares its turns with others that differ in names and values."""
        has_values = any(mark.role in _KINDS for mark in example.marks)
        if example.trust is not None or len(example.text) > _SHORT or not has_values:
            return [example]
        variants = [example, *(self._with_other_words(example) for _ in range(_VARIANTS - 1))]
        return [replace(one, rate=example.rate * _SHORT_RATE / _VARIANTS) for one in variants]

    def _with_other_words(self, example: Example) -> Example:
        text, marks = example.text, example.marks
        places = {(start, end): role for role, start, end in marks if role in _KINDS and start >= 0}
        for (start, end), role in sorted(places.items(), reverse=True):
            if self._random.random() < 0.6:
                words = self._random.choice(self._stand_ins[_KINDS[Role(role)]])
                text, more = text[:start] + words + text[end:], len(words) - (end - start)
                marks = tuple(Mark(one, at + more * (at >= end), to + more * (to >= end)) for one, at, to in marks)
        return replace(example, text=text, marks=marks)

    def _in_another_setting(self, example: Example) -> Example:
        chance = self._random.random()
        if _LABEL.fullmatch(f"{example.context} ") and example.context.count(" ") < 5 and len(example.text) < _CELL:
            if chance < 0.35:
                return _as_a_line(example)
            heading = self._random.choice(_FORM_HEADINGS) * (chance < 0.6)
            return replace(example, context=f"{heading}{example.context}")
        if any(mark.start < 0 for mark in example.marks) or example.context.endswith(":"):
            return example
        if (label := _LABEL.match(example.text)) and chance < 0.5:
            return _as_a_cell(example, label.end())
        heading, _, leaned_on = example.context.removesuffix(".").partition(". ")
        if leaned_on or len(heading) > 45 or not example.text[:1].isupper():
            return example
        if chance < 0.25:
            return replace(example, context="")
        if chance < 0.45:  # the sentence before it is another clause, and lends it nothing
            other = self._random.choice(self._whole if chance < 0.35 else self._prose)
            return replace(example, context=f"{heading}. {last_words(other.text, 90)}".lstrip(". "))
        if chance < 0.6 and example.trust is None and example.text.endswith("."):
            return _run_together(example, self._random.choice(self._whole))
        return replace(example, context=f"{heading}." if heading else "")


def _as_a_cell(example: Example, value: int) -> Example:
    marks = tuple(Mark(role, start - value, end - value) for role, start, end in example.marks)
    return replace(example, context=example.text[: value - 1], text=example.text[value:], marks=marks)


def _as_a_line(example: Example) -> Example:
    value = len(example.context) + 1
    marks = tuple(Mark(role, start + value, end + value) for role, start, end in example.marks)
    return replace(example, context="", text=f"{example.context} {example.text}", marks=marks)


def _run_together(first: Example, second: Example) -> Example:
    if any(mark.start < 0 for mark in second.marks) or second.context.count(" ") > 4:
        return first
    opening = f"{first.text[:-1]}; "
    marks = (Mark(role, start + len(opening), end + len(opening)) for role, start, end in second.marks)
    return Example("", opening + second.text, first.clauses | second.clauses, (*first.marks, *marks))


def dataset(data: Path) -> list[Example]:
    in_contracts = [example for contract in training_contracts(data) for example in contract.examples]
    written = list(written_sentences())
    for example in written:
        example.rate *= _CELL_RATE if len(example.context) + len(example.text) < _CELL else 1
    variations = Variations(written, [one for one in in_contracts[::20] if one.text.endswith(".")])
    labelled = [varied for one in in_contracts for varied in variations.in_place(one)]
    random = Random(0)
    denials = filter(None, (denial_of(example, random) for example in written))
    return [*labelled, *written, *denials, *(varied for example in written for varied in variations.of(example))]


if __name__ == "__main__":
    examples = dataset(Path(sys.argv[1]))
    DATASET.parent.mkdir(parents=True, exist_ok=True)
    DATASET.write_bytes(gzip.compress(pickle.dumps(examples), compresslevel=4))
    print(f"{len(examples)} examples, {sum(one.trust is None for one in examples)} of them labelled in full")
