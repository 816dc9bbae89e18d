"""Content controls that are bound to data. Word shows the data, whatever text was last saved in the control."""

import re
from contextlib import suppress
from datetime import date

from docx.opc.part import Part as PackagePart
from docx.oxml.parser import parse_xml
from lxml.etree import XPathError

from lexdesk.reading.word.markup import Element, child, related, value, w

_PROPERTY_STORES = {
    "core-properties": "{6C3C8BC8-F283-45AE-878A-BAB7291924A1}",
    "extended-properties": "{6668398D-A668-4E3E-A5EB-62B293D839F1}",
}
_STORE_ID = "{http://schemas.openxmlformats.org/officeDocument/2006/customXml}itemID"
_PLAIN_PATH = re.compile(r"(/@?[\w.:-]+(\[\d+\])?)+")  # any other XPath could be made to run for hours
_BLANK = "________"


class Bindings:
    def __init__(self, main: PackagePart) -> None:
        self._stores = {
            store: part.blob for kind, store in _PROPERTY_STORES.items() for part in related(main.package, kind)
        }
        for part in related(main, "customXml"):
            for properties in related(part, "customXmlProps"):
                with suppress(SyntaxError):
                    self._stores[parse_xml(properties.blob).get(_STORE_ID, "").upper()] = part.blob
        self._parsed: dict[str, Element] = {}

    def refresh(self, root: Element) -> None:
        for binding in root.findall(f".//{w('sdtPr')}/{w('dataBinding')}"):
            settings = binding.getparent()
            texts = settings.getparent().findall(f"{w('sdtContent')}//{w('t')}")
            data = self._data(binding)
            shown = None if data is None else _as_shown(data, settings)
            saved = "".join(text.text or "" for text in texts)
            if texts and shown is not None and "".join(shown.split()) != "".join(saved.split()):
                for text in texts:
                    text.text, shown = shown, ""

    def _data(self, binding: Element) -> str | None:
        store, path = (value(binding, attribute="storeItemID") or "").upper(), value(binding, attribute="xpath") or ""
        if store not in self._stores or not _PLAIN_PATH.fullmatch(path):
            return None
        prefixes = dict(re.findall(r"""xmlns:(\w+)=['"](.+?)['"]""", value(binding, attribute="prefixMappings") or ""))
        try:
            if store not in self._parsed:
                self._parsed[store] = parse_xml(self._stores[store]).getroottree()
            found = self._parsed[store].xpath(path, namespaces=prefixes)
        except (SyntaxError, XPathError):
            return None
        if not found:
            return None
        return str(found[0]) if isinstance(found[0], str) else None if len(found[0]) else found[0].text or ""


def _as_shown(data: str, settings: Element) -> str | None:
    """None where the saved text stands."""
    kind = next(
        (name for name in ("text", "date", "dropDownList", "comboBox") if child(settings, name) is not None), ""
    )
    if settings.find("{*}checkbox") is not None:
        return "☒" if data.strip() in ("true", "1") else "☐"
    if child(settings, "picture") is not None or data.lstrip().startswith("<"):
        return None
    if not data.strip():
        return None if child(settings, "showingPlcHdr") is not None else _BLANK
    if kind == "date":
        if data[:10] == (value(settings, "date", attribute="fullDate") or "")[:10]:
            return None
        with suppress(ValueError):
            return date.fromisoformat(data[:10]).isoformat()
    choices = settings.findall(f"{w(kind)}/{w('listItem')}") if kind else []
    chosen = (value(item, attribute="displayText") for item in choices if value(item, attribute="value") == data)
    return next(chosen, None) or data
