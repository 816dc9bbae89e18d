"""Every family and every set of versions in the library, for going through the suggestions."""

from datetime import date

from PySide6.QtCore import Signal

from lexdesk.core.display import count_of
from lexdesk.gui import parts
from lexdesk.gui.boards.base import Board
from lexdesk.gui.related.panel import RelatedPanel
from lexdesk.gui.related.relations import Relations
from lexdesk.gui.snapshot import Snapshot
from lexdesk.gui.widgets.screen import Menus
from lexdesk.gui.worker import Worker


class RelatedBoard(Board):
    compare_requested = Signal(int, int)

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(snapshot, "Related", "related")
        self._relations = Relations()
        self.tally = parts.ElidedLabel("muted")
        self.panel = RelatedPanel(snapshot.library, Worker(self))
        self.panel.open_requested.connect(self.open_requested)
        self.panel.compare_requested.connect(self.compare_requested)
        self.panel.changed.connect(snapshot.refresh)
        self.setLayout(parts.stack(self.heading(self.tally, None), self.panel, spacing=0))
        self.setFocusProxy(self.panel)

    def read(self, today: date) -> Relations:
        return Relations.read(self.snapshot.library)

    def present(self, content: Relations) -> None:
        self._relations = content
        self.panel.show_all(content)
        suggested = sum(not member.is_confirmed for family in content.families for member in family.amendments)
        counts = (
            (len(content.families), "amended agreement", ""),
            (suggested, "link", " to confirm"),
            (len(content.orphans), "amendment", " with no agreement"),
            (len(content.versions), "set", " of versions"),
        )
        said = " · ".join(count_of(number, noun) + rest for number, noun, rest in counts if number)
        self.tally.setText(said or "No amendments and no near-duplicates were found.")

    def tour(self, contract_id: int) -> list[int]:
        family = self._relations.family_of(contract_id)
        return list(family.ids if family else self._relations.versions_of(contract_id) or [contract_id])

    def menus(self) -> Menus:
        return {"&Contract": self.panel.commands}
