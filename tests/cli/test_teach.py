import pytest

from lexdesk.cli.arguments import parse
from lexdesk.cli.running import run_command
from lexdesk.library import Library
from tests.support.lessons import EXAMPLES, FILLER, contracts
from tests.support.libraries import fill

TYPED = [*EXAMPLES[:2], "“Force majeure” excuses a party’s delay that is caused by events beyond its control."]


@pytest.fixture
def teach(tmp_path, capsys):
    """Teaches from a file with this content, and gives the exit status, the message and each field's examples."""
    fill(tmp_path / "test.lexdesk", contracts())

    def run(name, content):
        (tmp_path / "examples.txt").write_bytes(content)
        argv = ["teach", "--library", str(tmp_path / "test.lexdesk"), name, str(tmp_path / "examples.txt")]
        status = run_command(parse(argv))
        with Library(tmp_path / "test.lexdesk") as library:
            taught = [field for field in library.fields() if field.group == "Taught"]
            examples = {field.label: list(library.teaching.examples(field.id)) for field in taught}
        return status, capsys.readouterr().err, examples

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_examples_are_read_as_editors_save_them(teach, encoding):
    status, message, examples = teach("act_of_god", "\r\n\r\n".join(TYPED).encode(encoding))
    assert (status, examples) == (0, {"Act of god": TYPED})
    assert message.startswith("Taught act_of_god: found in 3 ")


def test_teaching_a_field_again_replaces_its_examples(teach):
    teach("Act of God", EXAMPLES[0].encode())
    status, message, examples = teach("act_of_god", FILLER[0].encode())
    assert (status, examples) == (0, {"Act of God": [FILLER[0]]})
    assert message.startswith("Replaced")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("insurance", b"The Seller insures the goods.", "already a field"),
        ("storms", b"", "at least one example"),
        ("storms", b"PK\3\4\0\0\0word/document.xml", "not plain text"),
        ("storms", b"{\\rtf1 Neither party is liable}", "not plain text"),
        ("storms", b"word " * 400_001, "over 2 MB"),
    ],
    ids=["built-in", "empty", "word", "rtf", "large"],
)
def test_a_refusal_names_its_cause(teach, name, content, cause):
    status, message, examples = teach(name, content)
    assert (status, examples) == (2, {})
    assert cause in message
