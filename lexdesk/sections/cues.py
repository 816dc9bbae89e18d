"""The named groups of cues that the CRF sees, and how they are crossed."""

from bisect import bisect
from collections.abc import Sequence
from enum import StrEnum
from functools import cache, lru_cache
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
    return [*chain.from_iterable(groups), *_pairs(*[cues[0] for cues in groups if cues])]


@lru_cache(maxsize=4000)
def _pairs(*cues: str) -> tuple[str, ...]:
    return tuple(map("&".join, combinations(cues, 2)))


def band(value: float, limits: Sequence[float]) -> int:
    return bisect(limits, value)


def at_least(name: str, value: float, limits: tuple[float, ...]) -> list[str]:
    """One cue for each limit reached, so that neighbouring values share what is learnt."""
    return _thresholds(name, limits)[: bisect(limits, value)]


@cache
def _thresholds(name: str, limits: tuple[float, ...]) -> list[str]:
    return [f"{name}>={limit}" for limit in limits]
