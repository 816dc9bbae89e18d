"""Signature blocks, read from their layout: where each party is to sign, and what stands there."""

import re
from collections.abc import Sequence
from dataclasses import replace

from lexdesk.core.companies import company_key
from lexdesk.core.document import Document, MarkKind
from lexdesk.core.outline import Section, SectionKind
from lexdesk.core.signatures import SignatureBlock, Signing
from lexdesk.sections.signatures.blocks import read_block
from lexdesk.sections.signatures.page_phrases import Layout, page_layout
from lexdesk.sections.signatures.signing_places import find_places
from lexdesk.sections.signatures.vocabulary import names_party
from lexdesk.sections.text_shape import ATTACHMENT

_CUE = re.compile(r"/[sS]/|B[yY] ?[:_]|Per ?:|S(?:ign(?:ed|ature)|IGN(?:ED|ATURE))|signed by|incerely|ours,")
_PARTS = (SectionKind.EXHIBIT, SectionKind.ATTACHED_AGREEMENT)


def find_signatures(document: Document, sections: Sequence[Section]) -> tuple[SignatureBlock, ...]:
    """Those of the contract itself: the first place where several parties sign. Later ones belong to its exhibits."""
    by_kind: dict[SectionKind, set[int]] = {SectionKind.SIGNATURE: set(), SectionKind.AUDIT: set()}
    for section in sections:
        if section.kind in by_kind:
            by_kind[section.kind].add(document.page_at(section.spans[0].start))
    cued = {document.page_at(cue.start()) for cue in _CUE.finditer(document.text)}
    signing = by_kind[SectionKind.SIGNATURE] | {page.number for page in document.pages[-2:]}
    marked = {box.page for kind, box in document.marks if kind is not MarkKind.RULE or box.page in signing}
    pages = (cued | marked | signing) - by_kind[SectionKind.AUDIT]
    parts = [section.spans[0].start for section in sections if section.kind in _PARTS]
    ignored = (SectionKind.CONTENTS, SectionKind.UNTICKED)
    skipped = [span for section in sections if section.kind in ignored for span in section.spans]

    groups: list[list[SignatureBlock]] = []
    last_page, last_part = -1, 0
    for page in sorted(pages):
        if groups and page > last_page + 1 and len(_by_party(groups[-1])) > 1:
            break
        layout = page_layout(document, page, skipped)
        places = find_places(layout, page in signing)
        blocks = list(filter(None, (read_block(layout, place, places) for place in places)))
        if groups and len(_by_party(groups[-1])) > 1 and not _may_go_on(layout, blocks):
            break
        for block in blocks:
            part = sum(start <= block.spans[0].start for start in parts)
            if page > last_page + 1 or part != last_part or not groups:
                groups.append([])
            groups[-1].append(block)
            last_page, last_part = page, part
    found = list(map(_by_party, groups))
    return next((blocks for blocks in found if len(blocks) > 1), found[0] if found else ())


def _may_go_on(layout: Layout, blocks: list[SignatureBlock]) -> bool:
    """Whether a page after the parties' own may hold more of them, and is not an attachment or a notary's."""
    is_attachment = any(ATTACHMENT.match(one.text) for one in layout.phrases[:3])
    return not is_attachment and any(block.party for block in blocks)


def _by_party(blocks: list[SignatureBlock]) -> tuple[SignatureBlock, ...]:
    """A party may have a line for each of several officers, and has signed if one of them has."""
    parties: dict[object, SignatureBlock] = {}
    for position, block in enumerate(blocks):
        key = company_key(block.party) if names_party(block.party) else position
        if (known := parties.get(key)) and (known.signing is not Signing.BLANK or not block.is_signed):
            block = replace(known, spans=tuple(sorted({*known.spans, *block.spans})))
        parties[key] = block
    return tuple(parties.values())
