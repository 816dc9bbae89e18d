"""Pages for files that have none of their own."""

from lexdesk.reading.typesetting.blocks import PAGE_COUNT, Draft
from lexdesk.reading.typesetting.flow import Flow, Typeset

__all__ = ["Typeset", "typeset"]


def typeset(draft: Draft) -> Typeset:
    pages = Flow(page_count=0).set(draft.parts)
    if any(PAGE_COUNT in "".join(pair) for part in draft.parts for pair in part.furniture.values()):
        pages = Flow(page_count=len(pages.pdf)).set(draft.parts)
    return pages._replace(cautions=draft.cautions + pages.cautions)
