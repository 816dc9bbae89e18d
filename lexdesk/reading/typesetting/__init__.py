"""Pages for files that have none of their own."""

from lexdesk.reading.typesetting.blocks import PAGE_COUNT, Part
from lexdesk.reading.typesetting.flow import Flow, Typeset

__all__ = ["Typeset", "typeset"]


def typeset(parts: list[Part]) -> Typeset:
    result = Flow(page_count=0).set(parts)
    if any(PAGE_COUNT in "".join(pair) for part in parts for pair in part.furniture.values()):
        return Flow(page_count=len(result.pdf)).set(parts)
    return result
