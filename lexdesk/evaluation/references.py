"""What the answers are scored against."""

from dataclasses import dataclass

from lexdesk.core.analysis import Analysis


@dataclass(frozen=True, slots=True)
class Expected:
    """One field of one contract. `excluded` says why its values can't be scored; its passages still are."""

    is_present: bool
    values: tuple[str, ...] = ()
    passages: tuple[str, ...] = ()
    excluded: str = ""


@dataclass(frozen=True, slots=True)
class Case:
    """One contract: what is true of it, by field id, and what the models made of it, if it could be read."""

    references: dict[str, Expected]
    analysis: Analysis | None
