"""Which contract a register's row is about."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from pathlib import PurePosixPath
from urllib.parse import unquote

from lexdesk.core.records import Contract


class Names:
    """Case, spacing and the kind of slash don't matter, and the extension or the folders may be left out."""

    def __init__(self, contracts: Iterable[Contract]) -> None:
        self._by_name: dict[str, list[Contract]] = defaultdict(list)
        self._by_stem: dict[str, list[Contract]] = defaultdict(list)
        for contract in contracts:
            # A file of several agreements goes by its first.
            for name in {_parts(contract.source.name)[-1], _parts(str(contract.source))[-1]}:
                self._by_name[name].append(contract)
                self._by_stem[PurePosixPath(name).stem].append(contract)

    def find(self, written: str, path: str = "") -> list[Contract]:
        """Identical files count as one. Of several with the name, those whose folders fit best are given."""
        parts = _parts(unquote(written) if "://" in written else written)
        found = self._by_name.get(parts[-1]) or self._by_stem.get(parts[-1]) or []
        if len(found) > 1:
            folders = parts[:-1] or [part for part in _parts(path) if part != parts[-1]]
            fits = [(_shared(folders, one), one.source.name == written.strip()) for one in found]
            best = max(fits)
            found = [one for one, fit in zip(found, fits, strict=True) if fit == best]
        return list({one.duplicate_of or one.id: one for one in found}.values())


def _parts(path: str) -> list[str]:
    plain = unicodedata.normalize("NFKC", path).casefold().replace("’", "'").strip().strip('"')
    return [" ".join(part.split()) for part in re.split(r"[/\\]", plain) if part.strip()] or [""]


def _shared(folders: list[str], contract: Contract) -> int:
    """How many folders two paths have in common, counted from the innermost outwards."""
    pairs = zip(reversed(folders), reversed(_parts(str(contract.source))[:-1]), strict=False)
    agreements = [one == other for one, other in pairs]
    return [*agreements, False].index(False)
