"""Where each original goes in a packed matter. Parent folders, which may name the sender, are left out."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, count, takewhile
from pathlib import Path, PurePosixPath

from lexdesk.core.source import Source
from lexdesk.sharing.unpacking import ORIGINALS
from lexdesk.store.typed import valid_text

_NOT_ON_WINDOWS = re.compile(r'[<>:"/\\|?*\x00-\x1f]|[. ]$|^(?=(?i:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))')

PathParts = tuple[str, ...]


def carrier(source: Source) -> Source:
    """The file to pack for a contract. One in a ZIP is taken out of it, as the rest may be no part of the matter."""
    names = (source.path.name, *source.whole.members)[:-1]
    depth = max((at + 1 for at, name in enumerate(names) if name.lower().endswith(".zip")), default=0)
    return Source(source.path, source.members[:depth])


def places(carriers: Iterable[Source]) -> dict[Source, str]:
    """Paths with slashes that every system can unpack, and that differ by more than their case."""
    whole = {source: _parts(source) for source in carriers}
    top = _common_depth([parts[:-1] for parts in whole.values()])
    branches: dict[PathParts, list[PathParts]] = defaultdict(list)
    for parts in whole.values():
        branches[parts[: top + 1]].append(parts[:-1])
    # Where files come from far apart, each branch starts at the last folder that all of it has in common.
    home = Path.home().parts
    is_far_apart = top < len(home) and all(branch[:top] == home[:top] for branch in branches)
    starts = {branch: max(top, (_common_depth(folders) - 1) * is_far_apart) for branch, folders in branches.items()}
    placed, taken = {}, set()
    for source, parts in whole.items():
        names = map(portable, parts[starts[parts[: top + 1]] :])
        path = PurePosixPath(ORIGINALS, *names)
        tries = chain([path], (path.with_stem(f"{path.stem} ({number})") for number in count(2)))
        placed[source] = next(str(one) for one in tries if str(one).casefold() not in taken)
        taken.add(placed[source].casefold())
    return placed


def portable(name: str) -> str:
    return _NOT_ON_WINDOWS.sub("_", valid_text(name))


def _common_depth(folders: list[PathParts]) -> int:
    return len(list(takewhile(lambda names: len(set(names)) == 1, zip(*folders, strict=False))))


def _parts(source: Source) -> PathParts:
    parts = source.path.parts
    for member in source.members:
        parts = (*parts[:-1], PurePosixPath(parts[-1]).stem, *filter(None, member.split("/")))
    return parts
