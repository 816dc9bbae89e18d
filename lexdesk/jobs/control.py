"""Steering and following an import from another thread."""

import time
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Progress:
    """`changed` names the contracts that were added, changed or dropped since the last report."""

    done: int
    total: int
    seconds_left: float | None = None  # None until there is enough to go by
    changed: tuple[int, ...] = ()


class ImportControl:
    def __init__(self) -> None:
        self.is_cancelled = False
        self.preferred: int | None = None
        self._paused_at: float | None = None
        self._seconds_paused = 0.0

    @property
    def is_paused(self) -> bool:
        return self._paused_at is not None

    def clock(self) -> float:
        """In seconds. It stands still during a pause."""
        return (self._paused_at or time.monotonic()) - self._seconds_paused

    def pause(self) -> None:
        """The files in hand are finished, and no more are begun."""
        self._paused_at = self._paused_at or time.monotonic()

    def resume(self) -> None:
        if self._paused_at is not None:
            self._seconds_paused += time.monotonic() - self._paused_at
            self._paused_at = None

    def cancel(self) -> None:
        """Stops at once. What is not yet analysed stays waiting."""
        self.is_cancelled = True

    def prefer(self, contract_id: int) -> None:
        """This contract is read next."""
        self.preferred = contract_id
