"""Web pages, Markdown, Rich Text and OpenDocument."""

import random
import threading
import zipfile
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from io import BytesIO

import pytest

from lexdesk.core.document import CautionKind
from lexdesk.core.errors import UnreadableError
from tests.support.pages import caution_kinds, read_bytes

HTML = """<title>Tab</title><style>.old {text-decoration: line-through} .note {display: none}</style>
<ol><li><p>Fees</p><ol type=a start=2><li>Notice is <span class=old>30</span> 60<sup>1</sup> days<i class=note>no</i>,
at <b style="background: black">$900</b> <font color=white>white</font>for Müller.</ol></ol><script>run()</script>
<table><tr><td>Term<td>Two years</table></body></html><p>Last words."""

RTF = rb"""{\rtf1\ansi\ansicpg1252{\fonttbl{\f0\fcharset0 Times;}}{\colortbl;\red0\green0\blue0;}{\info{\title Tab}}
{\listtext 1.\tab}Fees\par{\listtext b.\tab}Notice is {\deleted 30}6
0{\super 1} days{\v hidden}, at {\highlight1 $900} for M\'fcl\u108?er.\par
\trowd\cellx100\cellx200\pard\intbl Term\cell Two years\cell\row\pard
{\shp{\*\shpinst{\sp{\sn shapeType}{\sv 202}}{\shptxt Last words.\par}}{\shprslt Last words.}}\par}"""

ODT = """<o:document-content xmlns:o="urn:o" xmlns="urn:text" xmlns:s="urn:s"><o:automatic-styles>
<s:style s:name="Bar" s:family="text"><s:text-properties s:background-color="#000000"/></s:style>
<s:style s:name="Hidden" s:family="text"><s:text-properties s:display="none"/></s:style>
<list-style s:name="L"><list-level-style-number s:level="1" s:num-format="1" s:num-suffix="."/>
<list-level-style-number s:level="2" s:num-format="a" s:num-suffix="." s:start-value="2"/></list-style>
</o:automatic-styles><o:body><o:text><tracked-changes><deletion><p>30</p></deletion></tracked-changes>
<list s:style-name="L"><list-item><p>Fees</p><list><list-item><p>Notice is 60<note><note-citation>1</note-citation>
<note-body><p>Last words.</p></note-body></note><s/>days<span s:style-name="Hidden">hidden</span>, at
<span s:style-name="Bar">$900</span> for Müller.<o:annotation><p>A comment</p></o:annotation></p></list-item></list>
</list-item></list><table><table-row><table-cell><p>Term</p></table-cell><table-cell><p>Two years</p></table-cell>
</table-row></table></o:text></o:body></o:document-content>"""


def open_document(xml):
    content = BytesIO()
    with zipfile.ZipFile(content, "w") as package:
        package.writestr("mimetype", "application/vnd.oasis.opendocument.text")
        package.writestr("content.xml", xml)
    return content.getvalue()


SOURCES = {"a.html": HTML.encode(), "a.rtf": RTF, "a.odt": ODT.encode()}


def read_source(name, source):
    return read_bytes(open_document(source) if name == "a.odt" else source, name)


@pytest.mark.parametrize("name", SOURCES)
def test_the_text_is_what_a_person_sees(name):
    document = read_source(name, SOURCES[name])
    lines = ["1. Fees", "b. Notice is 60 days, at [redacted] for Müller.", "Term Two years", "Last words."]
    assert document.text.splitlines() == lines
    assert caution_kinds(document) == [CautionKind.REDLINE, CautionKind.REDACTED]


@pytest.mark.parametrize("name", SOURCES)
def test_a_mutated_file_is_read_or_refused(name):
    chance = random.Random(1)
    for _ in range(60):
        source = bytearray(SOURCES[name])
        at = chance.randrange(len(source))
        source[at : at + chance.choice([0, 1, 9])] = chance.choice([b"", b"-1", b"99999999", b"{", b"}", b"\\", b"<"])
        with suppress(UnreadableError):
            assert read_source(name, bytes(source)).text


@pytest.mark.parametrize("name", ["a.md", "a.txt"])
def test_markdown_marks_are_left_out_and_typed_numbers_kept(name):
    text = "# Terms\n\n7. Starts on **1 May 2025** for <Customer>.\n9. Pay [***] or [***] to **Acme**\n   by ____.\n"
    assert read_bytes(text.encode(), name).text.splitlines() == [
        *("Terms", "7. Starts on 1 May 2025 for <Customer>.", "9. Pay [***] or [***] to Acme by ____.")
    ]


def test_nothing_is_fetched_and_what_is_missing_is_named():
    requests = []

    class Recorder(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Recorder) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        at = f"http://127.0.0.1:{server.server_port}"
        html = f"<link rel=stylesheet href={at}/a.css><style>@import url({at}/b.css);</style>Terms"
        try:
            document = read_bytes(f"{html}<img src={at}/page1.png><iframe src={at}/c></iframe>".encode(), "a.html")
        finally:
            server.shutdown()
    assert requests == []
    assert [caution.message.split(" could")[0] for caution in document.cautions] == [
        "A linked picture",
        "An embedded object",
    ]
