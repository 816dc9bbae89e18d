"""Damaged copies of sound files are read or refused with a message. Any other exception is a fault."""

import random
import re
import zipfile
from contextlib import suppress
from io import BytesIO

import docx
import pymupdf
import pytest

from lexdesk.core.errors import UnreadableError
from lexdesk.reading import unpack
from tests.support.pages import LINES, TEXT, clean_page, place_of, read_bytes
from tests.support.scans import slip

ODD_NUMBERS = [b"0", b"-1", b"-99999", b"0.00001", b"99999999999", b"1e999", b"nan", b""]


def zipped(members):
    content = BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, member in members.items():
            archive.writestr(zipfile.ZipInfo(name), member, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def marked_up_pdf():
    page = clean_page()
    page.draw_rect(place_of(page, "three years"), fill=0)
    page.add_strikeout_annot(place_of(page, "written"))
    page.add_freetext_annot((350, 90, 450, 110), "March 3")
    return page.parent.tobytes(expand=255, no_new_id=True)


def picture(kind):
    content = BytesIO()
    slip([]).get_pixmap(dpi=20, colorspace=pymupdf.csGRAY).pil_image().save(content, kind, dpi=(200, 100))
    return content.getvalue()


def word_parts():
    document = docx.Document()
    document.sections[0].footer.paragraphs[0].text = "Confidential"
    for line in LINES[:3]:
        paragraph = document.add_paragraph(line, "List Number")
        paragraph.paragraph_format.left_indent = paragraph.runs[0].font.size = 152400
    table = document.add_table(2, 3)
    table.cell(0, 0).merge(table.cell(0, 1)).text = LINES[3]
    for style in list(document.styles):
        if style.name not in ("Normal", "List Number", "Footer"):
            style.delete()
    content = BytesIO()
    document.save(content)
    archive = zipfile.ZipFile(content)
    return {name: b"<unused/>" if "Effects" in name else archive.read(name) for name in archive.namelist()}


def with_bytes_changed(content, chance):
    changed = bytearray(content)
    for _ in range(chance.choice((1, 3, 10))):
        at = chance.randrange(len(changed) if chance.random() < 0.7 else min(len(changed), 200))
        changed[at : at + chance.choice((1, 1, 1, 8))] = chance.randbytes(1)
    return bytes(changed)


def with_numbers_changed(content, chance, numbers=rb"(?<=[ \[\n])[\d.]+(?=[ \]\n/>])"):
    share = chance.choice((0.01, 0.05, 0.2))
    return re.sub(numbers, lambda found: chance.choice(ODD_NUMBERS) if chance.random() < share else found[0], content)


def with_markup_changed(parts, chance):
    name = chance.choice(["word/document.xml"] * 3 + [name for name in parts if name.endswith((".xml", ".rels"))])
    part = with_numbers_changed(parts[name], chance, rb'(?<==")\d+(?=")')
    for _ in range(chance.randrange(3)):
        if elements := re.findall(rb"<[\w:]+[^<>]*/>", part):
            part = part.replace(chance.choice(elements), chance.choice([b"", *elements]), 1)
    return zipped(parts | {name: part})


SAMPLES = {
    "bytes.pdf": (marked_up_pdf, with_bytes_changed),
    "numbers.pdf": (marked_up_pdf, with_numbers_changed),
    "bytes.docx": (lambda: zipped(word_parts()), with_bytes_changed),
    "markup.docx": (word_parts, with_markup_changed),
    "bytes.zip": (lambda: zipped({"a.txt": TEXT, "more.zip": zipped({"b.txt": TEXT})}), with_bytes_changed),
    "bytes.txt": (lambda: TEXT.encode("utf-16"), with_bytes_changed),
    "bytes.tif": (lambda: picture("TIFF"), with_bytes_changed),
    "bytes.png": (lambda: picture("PNG"), with_bytes_changed),
    "bytes.jpg": (lambda: picture("JPEG"), with_bytes_changed),
}


def check_reading(path):
    found = list(unpack(path))
    assert found
    for source, content in found:
        if isinstance(content, bytes):
            with suppress(UnreadableError):
                document = read_bytes(content, source.name)
                assert document.unread_pages or document.words["end"][-1] == len(document.text)


@pytest.mark.parametrize("name", SAMPLES)
def test_a_mutated_file_is_read_or_refused(name, tmp_path):
    make, mutate = SAMPLES[name]
    sound = make()
    for seed in range(4 if name.endswith(("tif", "png", "jpg")) else 20):
        (tmp_path / name).write_bytes(mutate(sound, random.Random(seed)))
        check_reading(tmp_path / name)
