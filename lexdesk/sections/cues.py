"""The named groups of cues that the CRF sees, and how they are crossed."""

from bisect import bisect
from collections.abc import Sequence
from enum import StrEnum
from itertools import chain, combinations


class CueGroup(StrEnum):
    TEXT = "text"
    PAGE_LAYOUT = "page layout"
    TEXT_PLACEMENT = "text placement"
    VISUAL_GROUPING = "visual grouping"
    STYLE = "style"
    TYPOGRAPHY = "font, size, spacing and colour"
    REPETITION = "repetition across pages"
    NUMBERING = "numbering in sequence"


ALL_GROUPS = frozenset(CueGroup)


def crossed(groups: list[list[str]]) -> list[str]:
    """Every cue, plus each pair of the groups' first cues: a linear model can't see "both at once" for itself."""
    leading = [cues[0] for cues in groups if cues]
    return [*chain.from_iterable(groups), *map("&".join, combinations(leading, 2))]


def band(value: float, limits: Sequence[float]) -> int:
    return bisect(limits, value)


def at_least(name: str, value: float, limits: Sequence[float]) -> list[str]:
    """One cue for each limit reached, so that neighbouring values share what is learnt."""
    return [f"{name}>={limit}" for limit in limits if value >= limit]
