"""The training contracts as the product reads them, with what is known of each sentence."""

import json
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexdesk.core.document import Document
from lexdesk.core.errors import UnreadableError
from lexdesk.core.fields import CUAD_FIELDS
from lexdesk.core.options import ReadOptions
from lexdesk.core.outline import Outline, SectionKind
from lexdesk.extraction.labels import CLAUSES, FLAGS, IMPLIED, LABELS, Clause, Role
from lexdesk.reading import read
from lexdesk.sections import outline
from lexdesk.text.sentences import Sentence, split_sentences
from training.corpus import cached, corpus_texts
from training.cuad import LabelledContract, filer, load_split, sentence_labels
from training.extraction.examples import Example, Mark, unmarked, with_implied

_HERE = Path(__file__).parent
BLIND_SOURCES = _HERE.parent.parent / "benchmarks" / "blind" / "sources.json"
_HELD_OUT_ONE_IN = 3
_LABELLED_RATE = 0.8
_RATES = {"corrected_sentences": 1.6}  # a model's own mistakes teach it most
_SHORTEST_CLAUSE = 40  # characters
_CUAD_RATE = 0.33  # its labelled sentences are many and long
_LONGEST = 70_000  # characters of an unlabelled contract
_OPENING = 30  # sentences; CUAD labels a title, a party or a date only once
_NAMED_AT_THE_HEAD = (Role.TITLE, Role.PARTY, Role.ALIAS, Role.DATED, Role.SIGNED)
_WRITTEN_CLAUSES = re.compile(r"\{([a-z_ ]+)\} ?")


class _Label(NamedTuple):
    clauses: list[str]
    marks: tuple[Mark, ...]
    rate: float


@dataclass(frozen=True)
class TrainingContract:
    name: str
    document: Document
    outline: Outline
    sentences: list[Sentence]
    examples: list[Example]  # one for each sentence
    is_marked: bool  # whether its roles were labelled
    cuad: LabelledContract | None = None


def checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"


def training_contracts(data: Path) -> Iterator[TrainingContract]:
    blind = set(json.loads(BLIND_SOURCES.read_text(encoding="utf-8")).values())
    for contract in load_split(data / "cuad", "train"):
        yield _with_cuad_labels(_real(contract.path.name, contract.path.read_bytes(), contract), contract)
    for path in sorted((data / "structure").glob("*.pdf")):
        if f"structure/{path.name}" not in blind:
            yield _real(path.name, path.read_bytes())
    for source, text in corpus_texts(data).items():
        if source not in blind and len(text) < _LONGEST:
            try:
                yield _real(source, text.encode())
            except UnreadableError:
                continue
    for path in sorted((_HERE / "written_contracts").glob("*.txt")):
        for number, written in enumerate(re.split(r"(?m)^=====$", path.read_text(encoding="utf-8"))):
            if written.strip():
                yield _written(f"{path.stem}-{number}", written)


def _outlined(content: bytes) -> tuple[Document, Outline]:
    document = read(content, "contract.pdf" if content.startswith(b"%PDF") else "contract.txt", ReadOptions())
    return document, outline(document)


def _unlabelled(content: bytes, is_held_out: bool) -> tuple[Document, Outline, list[Sentence], list[Example]]:
    """Delete .cache/outlined after a change to reading or sections."""
    document, sections = cached(f"outlined/{zlib.crc32(content):08x}", partial(_outlined, content))
    sentences = split_sentences(document, sections)
    examples = [Example(one.setting, one.text, trust={}, rate=0.0, is_held_out=is_held_out) for one in sentences]
    return document, sections, sentences, examples


def _is_held_out(name: str) -> bool:
    return zlib.crc32(name.encode()) % _HELD_OUT_ONE_IN == 0


@cache
def _labelled() -> dict[str, dict[str, _Label]]:
    """By the checksums of a contract's name and of a sentence. A label lapses if its sentence is split otherwise."""
    labels: dict[str, dict[str, _Label]] = defaultdict(dict)
    for path in sorted((_HERE / "labelled").glob("*.tsv")):
        for line in path.read_text(encoding="utf-8").splitlines():
            contract, sentence, clauses, places = line.split("\t")
            marks = (Mark(role, int(start), int(end)) for role, start, end in re.findall(r"(\w+):(\d+)-(\d+)", places))
            labels[contract][sentence] = _Label(clauses.split(), tuple(marks), _RATES.get(path.stem, _LABELLED_RATE))
    return labels


def _real(name: str, content: bytes, cuad: LabelledContract | None = None) -> TrainingContract:
    labels = _labelled().get(checksum(name), {})
    is_marked = any(mark.role == Role.PARTY for one in labels.values() for mark in one.marks) and len(labels) > 10
    # One filer's contracts share wording, so they are held out together.
    is_held_out = _is_held_out(filer(name)) if cuad else bool(labels) and _is_held_out(name)
    document, sections, sentences, examples = _unlabelled(content, is_held_out)
    for example in examples:
        if labelled := labels.get(checksum(example.text)):
            example.clauses, example.marks = with_implied(labelled.clauses, labelled.marks), labelled.marks
            example.trust, example.rate = None, labelled.rate
    return TrainingContract(name, document, sections, sentences, examples, is_marked, cuad)


def _with_cuad_labels(contract: TrainingContract, cuad: LabelledContract) -> TrainingContract:
    ids = [field.id for field in CUAD_FIELDS]
    # Where a contract has a clause, its other sentences on the subject often went unlabelled.
    unsaid = {name: 0.5 if cuad.references[name].is_present else 1.0 for name in ids if name in CLAUSES}
    trusts: dict[tuple[frozenset[str], bool], dict[str, float]] = {}
    labels = sentence_labels(cuad, contract.sentences)
    for row, (example, sentence) in enumerate(zip(contract.examples, contract.sentences, strict=True)):
        given = frozenset(ids[column] for column in np.flatnonzero(labels[row]))
        if len(sentence.text) < _SHORTEST_CLAUSE and given & set(FLAGS):  # a cell of a table that was labelled whole
            continue
        if example.trust is None:
            # The two labellings differ at the edges of a category, and CUAD's is the measure of its own.
            for name in unsaid:
                ours = example.clauses.get(name, 0.0)
                share = 0.3 if name in FLAGS else 0.5
                example.clauses[name] = share * ours + (1 - share) * (name in given)
            example.clauses = {name: sureness for name, sureness in example.clauses.items() if sureness}
            continue
        is_prose = len(sentence.text) > 150 and contract.outline.sections[sentence.section].kind in _PROSE
        kind = (given, row > _OPENING and is_prose and given <= set(FLAGS))
        if kind not in trusts:
            trusts[kind] = _cuad_trust(unsaid, *kind)
        example.clauses, example.trust = {name: 1.0 for name in given if name in unsaid}, trusts[kind]
        example.rate = _CUAD_RATE * bool(given)
    return contract


_PROSE = (SectionKind.CLAUSE, SectionKind.SUBCLAUSE, SectionKind.PARAGRAPH)


def _cuad_trust(unsaid: dict[str, float], given: frozenset[str], is_in_the_body: bool) -> dict[str, float]:
    """A sentence that is no clause of a kind has none of the roles that make it one."""
    trust = unsaid | {name: 1.5 for name in given if name in unsaid}
    is_about_the_term = bool(given & {Clause.START, Clause.TERM, Clause.RENEWAL, "agreement_date", "parties"})
    for label in LABELS:
        clause = IMPLIED.get(label)
        if clause in unsaid and clause not in given and not (is_about_the_term and clause not in FLAGS):
            trust[label] = 0.3
    if is_in_the_body:
        trust |= dict.fromkeys(map(str, (*_NAMED_AT_THE_HEAD, Role.ONNAMED, Role.ONEVENT)), 0.3)
    return trust


def _written(name: str, written: str) -> TrainingContract:
    """Reading changes only spaces, so a mark is placed by the letters before it."""
    with_clauses, marks = unmarked(written)
    text = _WRITTEN_CLAUSES.sub("", with_clauses)
    document, sections, sentences, examples = _unlabelled(text.encode(), _is_held_out(name))
    counted = np.cumsum([0, *(letter.isalnum() for letter in _WRITTEN_CLAUSES.sub(_blanked, with_clauses))])
    read_so_far = np.cumsum([0, *(letter.isalnum() for letter in document.text)])
    clauses: dict[int, list[str]] = defaultdict(list)
    lasts = [read_so_far[one.spans[-1].end] for one in sentences]
    for match in _WRITTEN_CLAUSES.finditer(with_clauses):
        clauses[int(np.searchsorted(lasts, counted[match.start()], side="right"))] += match[1].split()
    for row, (example, sentence) in enumerate(zip(examples, sentences, strict=True)):
        first, last = read_so_far[sentence.spans[0].start], lasts[row]
        within = [mark for mark in marks if counted[mark.start] < last and first < counted[mark.end]]
        placed = (_placed(mark, with_clauses, sentence.text, counted[mark.start] - first) for mark in within)
        example.marks = tuple(filter(None, placed))
        example.clauses = with_implied(clauses[row], example.marks)
        example.trust, example.rate = None, _LABELLED_RATE
    return TrainingContract(name, document, sections, sentences, examples, is_marked=True)


def _blanked(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _placed(mark: Mark, written: str, sentence: str, letters_before: int) -> Mark | None:
    words = " ".join(written[mark.start : mark.end].split())
    if sentence in words:  # a title over several lines
        return Mark(mark.role, 0, len(sentence))
    starts = [match.start() for match in re.finditer(re.escape(words), sentence)]
    start = min(starts, key=lambda at: abs(sum(map(str.isalnum, sentence[:at])) - letters_before), default=None)
    return None if start is None else Mark(mark.role, start, start + len(words))
