"""Builds a large library without running the models on every contract.

A sample of real contracts is analysed. Each is then stored many times over, as an import would store it, with its
rarer names and numbers respelt and its dates moved, so that no two texts are the same.
"""

import random
import re
import string
import zlib
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

from lexdesk.core.analysis import Analysis, Outcome
from lexdesk.core.answer import Answer
from lexdesk.core.model_version import model_version
from lexdesk.core.search_terms import term
from lexdesk.core.source import digest_of
from lexdesk.library import extract
from lexdesk.store import Store, contents, encoding, files, relations
from lexdesk.teaching.preparing import prepare

_NAME_OR_NUMBER = re.compile(r"\b([A-Z][A-Za-z]{3,}|\d{3,})\b")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")


class Template:
    def __init__(self, outcome: Outcome, analysis: Analysis, spread: Counter[str]) -> None:
        self.path, self._analysis = outcome.source.path, analysis
        self.encoded = contents.encode(outcome, analysis, model_version(), prepare(analysis).packed())
        self._pieces = _NAME_OR_NUMBER.split(analysis.document.text)
        self._terms = re.split(r"([ \n])", zlib.decompress(self.encoded.for_search.terms).decode())
        self._rare = sorted({word for word in self._pieces[1::2] if spread[word.lower()] == 1})

    def varied(self, randomness: random.Random, digest: str) -> contents.Encoded:
        respelt = {word: _respelt(word, randomness) for word in self._rare}
        new_terms = {term(old.lower()): term(new.lower()) for old, new in respelt.items()}
        text = "".join(map(respelt.get, self._pieces, self._pieces))
        terms = "".join(map(new_terms.get, self._terms, self._terms))
        shift = timedelta(randomness.randrange(7300))
        answers = {field: _varied(answer, respelt, shift) for field, answer in self._analysis.answers.items()}
        return replace(
            self.encoded,
            digest=digest,
            body=(encoding.encode_text(text), *self.encoded.body[1:]),
            answers=[(field, *contents.in_brief(answer)) for field, answer in answers.items()],
            grounds=[
                (
                    field,
                    evidence,
                    words and encoding.encode_words(contents.quote(text, answers[field].evidence[0].spans)),
                )
                for field, evidence, words in self.encoded.grounds
            ],
            for_search=replace(self.encoded.for_search, terms=zlib.compress(terms.encode(), 3)),
            traits=relations.prepare(self._analysis, terms.split()),
        )


def templates(folder: Path, count: int) -> list[Template]:
    """From PDFs at even steps through the folder's range of sizes."""
    paths = sorted((path.stat().st_size, path) for path in folder.rglob("*") if path.suffix.lower() == ".pdf")
    chosen = {paths[int((step + 0.5) * len(paths) / count)][1] for step in range(count)}
    read = [(one, one.analysis) for one in sorted(extract(chosen), key=lambda one: one.digest) if one.analysis]
    spread = Counter(word for _, analysis in read for word in set(re.findall(r"\w+", analysis.document.text.lower())))
    return [Template(outcome, analysis, spread) for outcome, analysis in read]


def files_of(library: Path) -> Path:
    return library.with_suffix(".files")


def build(path: Path, sources: Sequence[Template], count: int) -> None:
    """Each contract has a file of its own: its template's, with a comment added."""
    randomness, draft = random.Random(0), path.with_suffix(".part")
    with closing(Store(draft)) as store:
        for first in range(0, count, len(sources)):
            folder = files_of(path) / f"Box {first // len(sources)}"
            folder.mkdir(parents=True)
            with store.writing() as db:
                for number, source in enumerate(sources[: count - first]):
                    place = folder / f"{first + number:05} {source.path.name}"
                    place.write_bytes(content := source.path.read_bytes() + b"\n%% %d\n" % (first + number))
                    encoded, status = source.varied(randomness, digest_of(content)), place.stat()
                    stamp = files.Stamp(status.st_size, status.st_mtime_ns)
                    ids, _ = files.match_members(db, place, stamp, {(): encoded.digest})
                    files.attach(db, ids[()], contents.save(db, encoded))
    draft.rename(path)


def _respelt(word: str, randomness: random.Random) -> str:
    """As long as the word was, so that its spans and boxes hold."""
    return word[:-2] + "".join(randomness.choices(string.digits if word.isdigit() else string.ascii_lowercase, k=2))


def _varied(answer: Answer, respelt: dict[str, str], shift: timedelta) -> Answer:
    def varied(value: str) -> str:
        if _DATE.fullmatch(value):
            return (date.fromisoformat(value) + shift).isoformat()
        return _NAME_OR_NUMBER.sub(lambda word: respelt.get(word[0], word[0]), value)

    return replace(answer, values=tuple(map(varied, answer.values))) if answer.values else answer
