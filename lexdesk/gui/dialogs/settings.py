"""The few things that can be set."""

from dataclasses import replace
from importlib.util import find_spec

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from lexdesk.core.options import OcrDriver
from lexdesk.core.settings import load_settings, save_settings, usual_reviewer
from lexdesk.gui import theme
from lexdesk.gui.dialogs.base import Dialog
from lexdesk.gui.parts import named
from lexdesk.library import Library

_DRIVERS = {
    OcrDriver.BUILT_IN: "The built-in reader (quickest)",
    OcrDriver.TESSEROCR: "The Tesseract library (tesserocr)",
    OcrDriver.PYTESSERACT: "A Tesseract installed on this computer (pytesseract)",
}


class SettingsDialog(Dialog):
    def __init__(self, parent: QWidget, library: Library) -> None:
        super().__init__(parent, "Settings", "Save")
        self._library = library
        self.reviewer = named(QLineEdit(load_settings().reviewer, placeholderText=usual_reviewer()), "Your name")
        self.appearance = named(QComboBox(), "Appearance")
        self.appearance.addItems(list(theme.APPEARANCES))
        self.appearance.setCurrentText(theme.appearance())
        self.driver = named(QComboBox(), "Read scans with")
        for driver, words in _DRIVERS.items():
            if driver is not OcrDriver.TESSEROCR or find_spec("tesserocr"):  # which is optional
                self.driver.addItem(words, driver)
        self.driver.setCurrentText(_DRIVERS[load_settings().ocr_driver])
        self.accepted.connect(self._save)
        self.lay_out(
            theme.plain_label("Your name", "heading"),
            self.reviewer,
            theme.plain_label("The history shows it beside your changes.", "caption"),
            10,
            theme.plain_label("Appearance", "heading"),
            self.appearance,
            10,
            theme.plain_label("Read scans with", "heading"),
            self.driver,
            theme.plain_label("For files read from now on. Scans always stay on this computer.", "caption"),
        )

    def _save(self) -> None:
        theme.set_appearance(self.appearance.currentText())
        driver, name = OcrDriver(self.driver.currentData()), self.reviewer.text().strip()
        save_settings(replace(load_settings(), ocr_driver=driver, reviewer=name))
        self._library.reviewer = name or usual_reviewer()
