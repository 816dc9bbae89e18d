"""Signature blocks, read from their layout: where each party is to sign, and what stands there."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from lexdesk.core.companies import company_key
from lexdesk.core.document import Document, MarkKind
from lexdesk.core.outline import Section, SectionKind
from lexdesk.core.signatures import SignatureBlock, Signing
from lexdesk.sections.signatures.blocks import read_blocks
from lexdesk.sections.signatures.page_phrases import Layout, page_layout
from lexdesk.sections.signatures.signing_places import find_places
from lexdesk.sections.text_shape import ATTACHMENT, has_verb

_CUE = re.compile(r"/[sS]/|B[yY] ?[:_]|Per ?:|S(?:ign(?:ed|ature)|IGN(?:ED|ATURE))|signed by|incerely|ours,")
_PARTS = (SectionKind.EXHIBIT, SectionKind.ATTACHED_AGREEMENT)
_WORDING = (SectionKind.CLAUSE, SectionKind.SUBCLAUSE, SectionKind.PARAGRAPH, SectionKind.PREAMBLE)
_OF_SIGNING = re.compile(r"(?i)witness|\bsign(?:ed|ing|ature)|executed|before me|notary|authority to bind|undersigned")
_FURTHEST_PAGE = 3  # a notary's or an empty one may lie between two parties' pages
_COPY_SHARES = 0.7  # of its words


@dataclass(frozen=True, slots=True)
class _SignedPage:
    number: int
    layout: Layout
    blocks: list[SignatureBlock]


def find_signatures(document: Document, sections: Sequence[Section]) -> tuple[SignatureBlock, ...]:
    """Those of the contract itself: the first place where several parties sign. Later ones belong to its exhibits."""
    parts = [section.spans[0].start for section in sections if section.kind in _PARTS]
    groups: list[list[SignatureBlock]] = []
    own: list[_SignedPage] = []  # the pages of the last group
    last_part, is_closed = 0, False
    for page in _signed_pages(document, sections):
        is_whole = bool(groups) and len(_by_party(groups[-1])) > 1
        if is_whole and (original := next((one for one in own if _is_copy(page, one)), None)):
            groups[-1] = _with_counterpart(groups[-1], original, page)
            continue
        follows = bool(own) and _follows(document, sections, own[-1], page, is_whole)
        is_closed |= is_whole and not follows
        if is_closed:
            if all(block.is_signed for block in _by_party(groups[-1])):
                break
            continue  # a counterpart may still come
        for block in page.blocks:
            part = sum(start <= block.spans[0].start for start in parts)
            if part != last_part or not follows:
                if groups and len(_by_party(groups[-1])) > 1:
                    is_closed = True
                    break
                groups.append([])
                own = []
            groups[-1].append(block)
            last_part, follows = part, True
        own.append(page)
    return _of_the_contract(list(map(_by_party, groups)), parts)


def _signed_pages(document: Document, sections: Sequence[Section]) -> Iterator[_SignedPage]:
    signing_from: dict[int, float] = {}
    for section in sections:
        if section.kind is SectionKind.SIGNATURE:
            for span in section.spans:
                signing_from.setdefault(document.page_at(span.start), float(document.words_in(span)["y0"][0]))
    audit = {document.page_at(one.spans[0].start) for one in sections if one.kind is SectionKind.AUDIT}
    cued = {document.page_at(cue.start()) for cue in _CUE.finditer(document.text)}
    signing = {*signing_from, *(page.number for page in document.pages[-2:])}
    marked = {box.page for kind, box in document.marks if kind is not MarkKind.RULE}
    ignored = (SectionKind.CONTENTS, SectionKind.UNTICKED)
    skipped = [span for section in sections if section.kind in ignored for span in section.spans]
    for number in sorted((cued | marked | signing) - audit):
        layout = page_layout(document, number, skipped, signing_from.get(number, math.inf))
        if blocks := read_blocks(layout, find_places(layout, number in signing)):
            yield _SignedPage(number, layout, blocks)


def _follows(
    document: Document, sections: Sequence[Section], last: _SignedPage, page: _SignedPage, is_whole: bool
) -> bool:
    """Whether a page holds more of the same signatures, and is not an attachment or a form with wording of its own."""
    if page.number == last.number + 1 and not is_whole:
        return True
    if page.number > last.number + _FURTHEST_PAGE or any(ATTACHMENT.match(one.text) for one in page.layout.phrases[:3]):
        return False
    if math.isinf(page.layout.signing_from) and not any(_CUE.search(one.text) for one in page.layout.phrases):
        return any(block.is_signed for block in page.blocks)  # an empty line there may be a table's
    since, until = last.blocks[-1].spans[-1].end, page.blocks[0].spans[0].start
    between = (
        document.text_of(one.spans) for one in sections if one.kind in _WORDING and since < one.spans[0].start < until
    )
    has_wording = any(len(text) > 80 and has_verb(text) and not _OF_SIGNING.search(text) for text in between)
    return not has_wording and any(block.party or block.signer for block in page.blocks)


def _is_copy(page: _SignedPage, original: _SignedPage) -> bool:
    """With the same parties, for the pages of a long list of signatories are much alike too."""
    if len(page.blocks) != len(original.blocks):
        return False
    if any(_key(a) and _key(b) and _key(a) != _key(b) for a, b in zip(page.blocks, original.blocks, strict=True)):
        return False
    words, others = ({word for one in its.layout.phrases for word in one.text.split()} for its in (page, original))
    return len(words & others) > _COPY_SHARES * max(len(words), len(others))


def _with_counterpart(blocks: list[SignatureBlock], original: _SignedPage, copy: _SignedPage) -> list[SignatureBlock]:
    signed = {
        one: its for one, its in zip(original.blocks, copy.blocks, strict=True) if its.is_signed and not one.is_signed
    }
    return [signed.get(block, block) for block in blocks]


def _of_the_contract(groups: list[tuple[SignatureBlock, ...]], parts: list[int]) -> tuple[SignatureBlock, ...]:
    """One party's signature in the body comes before an exhibit's blank form."""
    if not groups:
        return ()
    several = groups[-1] if len(groups[-1]) > 1 else groups[0]
    if parts and parts[0] < several[0].spans[0].start and not any(block.is_signed for block in several):
        return next((one for one in groups if one[0].is_signed and one[0].spans[0].start < parts[0]), several)
    return several


def _key(block: SignatureBlock) -> str:
    return company_key(block.party or block.signer)


def _by_party(blocks: list[SignatureBlock]) -> tuple[SignatureBlock, ...]:
    """A party may have a line for each of several officers, and has signed if one of them has."""
    parties: dict[object, SignatureBlock] = {}
    signers = {block.signer for block in blocks if block.is_signed and block.signer}
    for position, block in enumerate(blocks):
        if not (block.is_signed or block.party) and block.signer in signers:
            continue  # the line for that signer's printed name
        key = _key(block) or position
        if (known := parties.get(key)) and _sureness(known) >= _sureness(block):
            block = replace(known, spans=tuple(sorted({*known.spans, *block.spans})))
        parties[key] = block
    # Where named parties have signed, an empty line that names nobody is a spare one or a witness's.
    has_spares = sum(bool(one.party and one.is_signed) for one in parties.values()) > 1
    return tuple(one for one in parties.values() if one.is_signed or _key(one) or not has_spares)


def _sureness(block: SignatureBlock) -> int:
    return {Signing.BLANK: 0, Signing.TYPED: 1}.get(block.signing, 2)
