"""Choosing the grid's columns."""

from PySide6.QtWidgets import QWidget

from lexdesk.gui import theme
from lexdesk.gui.dialogs.base import Dialog
from lexdesk.gui.dialogs.field_picker import FieldPicker
from lexdesk.gui.grid.columns import FOLDER, PAGES, columns_for
from lexdesk.gui.grid.model import GridModel
from lexdesk.gui.parts import button, row


class ColumnsDialog(Dialog):
    def __init__(self, model: GridModel, parent: QWidget) -> None:
        super().__init__(parent, "Choose Columns", "Show Columns")
        shown, fields = [column.id for column in model.columns], model.snapshot.fields
        offered = columns_for([*fields, FOLDER.id, PAGES.id], fields, counterparty=bool(model.snapshot.own))
        self.picker = FieldPicker(offered[1:])
        self.picker.tick(shown)
        self.accepted.connect(lambda: model.set_columns(self.picker.ticked(first=shown)))
        hint = theme.plain_label("Drag a heading in the grid to move its column.", "caption")
        self.lay_out(self.picker, row(hint, None, button("Untick All", lambda: self.picker.tick(()), "link")))
        self.resize(420, 560)
