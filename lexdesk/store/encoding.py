"""How results are written as bytes.

Every key and column is named here, apart from the dataclasses, so that those may change and old libraries
still open. Add keys with a default for their absence; never change the meaning of one.
"""

import hashlib
import json
import zlib
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from functools import lru_cache
from itertools import starmap
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from lexdesk.core.answer import Evidence
from lexdesk.core.document import (
    WORD,
    Box,
    Caution,
    CautionKind,
    Document,
    Mark,
    MarkKind,
    Page,
    PageSource,
    Span,
    TableCell,
    WordTable,
)
from lexdesk.core.facts import Fact
from lexdesk.core.outline import Outline, Section, SectionKind
from lexdesk.core.signatures import SignatureBlock, Signing
from lexdesk.core.source import Source

_FACT: msgspec.json.Decoder[Fact] = msgspec.json.Decoder(Fact)
_EVIDENCE = msgspec.msgpack.Decoder(list[tuple[tuple[Span, ...], float, int | None]])
_WORD_COLUMNS = ("start", "end", "line", "block", "page", "x0", "y0", "x1", "y1", "size", "style", "font", "colour")


class _StoredSection(msgspec.Struct, array_like=True, gc=False):
    kind: SectionKind
    level: int
    spans: tuple[Span, ...]
    number: str
    heading: str
    parent: int | None
    reference: str
    label: str = ""


class _StoredOutline(msgspec.Struct):
    sections: list[_StoredSection]
    cautions: str
    signatures: list[list[Any]] = []


_OUTLINE = msgspec.msgpack.Decoder(_StoredOutline)


def encode_text(text: str) -> bytes:
    return zlib.compress(encode_words(text))


def decode_text(blob: bytes) -> str:
    return decode_words(zlib.decompress(blob))


def encode_words(words: str) -> bytes:
    return words.encode(errors="surrogatepass")


def decode_words(stored: bytes) -> str:
    return stored.decode(errors="surrogatepass")


def encode_layout(document: Document) -> bytes:
    """Two records, one after the other. The second, with every word, takes far longer to unpack."""
    about = {
        "pages": [(p.number, float(p.width), float(p.height), p.source, float(p.rotation)) for p in document.pages],
        "cautions": encode_cautions(document.cautions),
        "cells": [(*cell.span, cell.label, cell.is_unticked) for cell in document.cells],
        "marks": [(kind, *box) for kind, box in document.marks],
        "words": _encode_table(document.last_words, ("start", "end", "page")),
    }
    return _pack(about) + _pack({"words": _encode_table(document.words, _WORD_COLUMNS)})


def decode_document(text: bytes, layout: bytes, *, with_boxes: bool = True) -> Document:
    """Without boxes, its table of words may have only the last of each page, which is enough to quote and cite."""
    first = zlib.decompressobj()
    stored = msgspec.msgpack.decode(first.decompress(layout), type=dict[str, Any])
    words = _decode_table((_unpack(first.unused_data) if with_boxes and first.unused_data else stored)["words"])
    pages = tuple(
        Page(number=number, width=width, height=height, source=PageSource(source), rotation=rotation)
        for number, width, height, source, rotation in stored["pages"]
    )
    cells = tuple(TableCell(Span(start, end), *rest) for start, end, *rest in stored.get("cells", ()))
    marks = tuple(Mark(MarkKind(kind), Box(*box)) for kind, *box in stored.get("marks", ()))
    return Document(decode_text(text), words, pages, decode_cautions(stored["cautions"]), cells, marks)


def encode_outline(outline: Outline) -> bytes:
    sections = [
        (s.kind, s.level, plain_spans(s.spans), s.number, s.heading, s.parent, s.reference, s.label)
        for s in outline.sections
    ]
    signatures = [
        (s.party, s.signing, plain_spans(s.spans), s.signer, s.dates, plain_spans(s.date_spans))
        for s in outline.signatures
    ]
    return _pack({"sections": sections, "cautions": encode_cautions(outline.cautions), "signatures": signatures})


def decode_outline(blob: bytes) -> Outline:
    stored = _OUTLINE.decode(zlib.decompress(blob))
    sections = msgspec.convert(stored.sections, tuple[Section, ...], from_attributes=True)
    signatures = tuple(
        SignatureBlock(
            party, Signing(signing), as_spans(spans), signer, tuple(map(date.fromisoformat, days)), as_spans(dated)
        )
        for party, signing, spans, signer, days, dated in stored.signatures
    )
    return Outline(sections, decode_cautions(stored.cautions), signatures)


def encode_evidence(evidence: Iterable[Evidence]) -> bytes:
    return msgspec.msgpack.encode([(plain_spans(one.spans), float(one.score), one.section) for one in evidence])


def decode_evidence(blob: bytes) -> tuple[Evidence, ...]:
    return tuple(starmap(Evidence, _EVIDENCE.decode(blob)))


def encode_details(details: Mapping[str, str]) -> str:
    return msgspec.json.encode(details).decode()


decode_details = msgspec.json.Decoder(dict[str, str]).decode


def encode_fact(fact: Fact | None) -> str | None:
    return None if fact is None else msgspec.json.encode(fact).decode()


@lru_cache(maxsize=4096)  # most contracts state one of a few renewals and notices
def decode_fact(stored: str | None) -> Fact | None:
    return None if stored is None else _FACT.decode(stored)


def encode_cautions(cautions: Iterable[Caution]) -> str:
    return json.dumps([(c.kind, c.message, [int(page) for page in c.pages]) for c in cautions])


def decode_cautions(stored: str) -> tuple[Caution, ...]:
    rows = msgspec.json.decode(stored)
    return tuple(Caution(CautionKind(kind), message, tuple(pages)) for kind, message, pages in rows)


def encode_values(values: Sequence[str]) -> str:
    return msgspec.json.encode(values).decode()


decode_values = msgspec.json.Decoder(tuple[str, ...]).decode


def encode_path(path: Path | str) -> bytes:
    """Bytes, as a file's name need not be valid Unicode."""
    return str(path).encode(errors="surrogatepass")


def decode_path(stored: bytes) -> str:
    return stored.decode(errors="surrogatepass")


def encode_members(members: Sequence[str]) -> str:
    return json.dumps(members) if members else ""


@lru_cache(maxsize=50_000)  # making a Path is the slowest part of listing contracts
def decode_source(path: bytes, members: str) -> Source:
    return Source(Path(decode_path(path)), tuple(json.loads(members)) if members else ())


def plain_spans(spans: Iterable[Span]) -> list[tuple[int, int]]:
    return [(int(start), int(end)) for start, end in spans]


def as_spans(pairs: Iterable[Sequence[int]]) -> tuple[Span, ...]:
    return tuple(Span(*pair) for pair in pairs)


def _encode_table(words: WordTable, names: Iterable[str]) -> dict[str, tuple[str, bytes]]:
    return {name: _encode_numbers(words[name]) for name in names}


def _decode_table(stored: Mapping[str, Sequence[Any]]) -> WordTable:
    columns = {name: _decode_numbers(*column) for name, column in stored.items()}
    words = np.zeros(len(columns["start"]), WORD)
    for name, column in columns.items():
        words[name] = column
    return words


def _encode_numbers(numbers: NDArray[Any]) -> tuple[str, bytes]:
    """Ordered to compress well: whole numbers as steps from the one before; all first bytes, then all second."""
    if numbers.dtype.kind != "f":
        numbers = np.diff(numbers, prepend=numbers.dtype.type(0))
    planes = np.ascontiguousarray(numbers).view("u1").reshape(-1, numbers.itemsize).T
    return numbers.dtype.str, planes.tobytes()


def _decode_numbers(number_type: str, planes: bytes) -> NDArray[Any]:
    dtype = np.dtype(number_type)
    numbers = np.stack(list(np.frombuffer(planes, "u1").reshape(dtype.itemsize, -1)), axis=1).view(dtype).ravel()
    return numbers if dtype.kind == "f" else numbers.cumsum(dtype=dtype)


def _pack(record: dict[str, Any]) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(record), level=3)


def _unpack(blob: bytes) -> dict[str, Any]:
    return msgspec.msgpack.decode(zlib.decompress(blob), type=dict[str, Any])


def mark_of(path: str, stamp: tuple[int, int] | None) -> bytes:
    """A fingerprint of a file as it is now, which does not reveal its name."""
    return hashlib.sha256(encode_path(f"{path} {stamp}")).digest()
