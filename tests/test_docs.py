"""The manual fits the product: its examples run, its links lead somewhere, and no command is left out."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote

import pytest

from lexdesk.cli.arguments import COMMANDS, parse
from lexdesk.core.paths import RESOURCES

ROOT = Path(__file__).parents[1]
PAGES = {
    page.relative_to(ROOT).as_posix(): page.read_text(encoding="utf-8")
    for pattern in ("README.md", "docs/*.md", "models/*.md", "benchmarks/**/*.md")
    for page in sorted(ROOT.glob(pattern))
}
FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
# Not the lines that install something or open the window, nor those with a PLACEHOLDER for data that we lack.
RUNNABLE = re.compile(rf"(?:(?:lexdesk|packaging/start) (?:{'|'.join(COMMANDS)})\b(?!.* [A-Z]{{3,}}\b)|echo |printf )")


def blocks(text, *languages):
    return [code for language, code in FENCED.findall(text) if language in languages]


def shell_lines(text):
    indented = re.findall(r"^ {4}(\S.*)", FENCED.sub("", text), re.MULTILINE)
    return "".join(blocks(text, "sh", "bash")).replace("\\\n", " ").splitlines() + indented


SHELL_EXAMPLES = {
    name: lines for name, text in PAGES.items() if (lines := [*filter(RUNNABLE.match, shell_lines(text))])
}
PYTHON_EXAMPLES = {name: "\n".join(code) for name, text in PAGES.items() if (code := blocks(text, "python"))}


@pytest.fixture(scope="module")
def run_at_home(tmp_path_factory):
    """The home has the samples in Contracts/ and one as contract.pdf, and they are in the libraries the docs use."""
    home = tmp_path_factory.mktemp("reader")
    shutil.copytree(RESOURCES / "samples", home / "Contracts")
    shutil.copy(home / "Contracts" / "Software subscription.pdf", home / "contract.pdf")
    shutil.copytree(RESOURCES, home / "resources")
    (home / "examples.txt").write_text("If a provision is held invalid, the other provisions remain in force.\n")
    places = dict.fromkeys(
        ("HOME", "USERPROFILE", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), str(home)
    )
    environment = os.environ | places | {"PYTHONPATH": str(ROOT), "PYTHON": sys.executable}

    def run(*command):
        done = subprocess.run(command, cwd=home, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr

    run(sys.executable, "-m", "lexdesk", "add", "Contracts")
    shutil.copy(next(home.rglob("Library.lexdesk")), home / "vendors.lexdesk")
    return run


@pytest.mark.skipif(sys.platform == "win32", reason="they are written for bash")
@pytest.mark.parametrize("page", SHELL_EXAMPLES)
def test_shell_examples_run(page, run_at_home):
    lines = [re.sub(r"^(lexdesk|packaging/start)", '"$PYTHON" -m lexdesk', line) for line in SHELL_EXAMPLES[page]]
    run_at_home("bash", "-exo", "pipefail", "-c", "\n".join(lines))


@pytest.mark.parametrize("page", PYTHON_EXAMPLES)
def test_python_examples_run(page, run_at_home):
    run_at_home(sys.executable, "-c", PYTHON_EXAMPLES[page])


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_and_option_is_described(command, capsys):
    with pytest.raises(SystemExit):
        parse([command, "--help"])
    options = set(re.findall(r"--[a-z-]+", capsys.readouterr().out)) - {"--help"}
    page = PAGES["docs/command-line.md"]
    assert [words for words in (f"lexdesk {command}", *options) if f"`{words}" not in page] == []


def test_the_scripts_that_are_named_exist():
    text = "\n".join(PAGES.values())
    modules = [name.replace(".", "/") for name in re.findall(r"python -m ((?:training|benchmarks)[\w.]*\w)", text)]
    paths = re.findall(r"(?<![\w/.])((?:packaging|tests|benchmarks|training|\.ci|\.github)/[\w./-]*\w)", text)
    assert [name for name in modules + paths if not ((ROOT / name).exists() or (ROOT / f"{name}.py").exists())] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", page.read_text(encoding="utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_lead_somewhere():
    broken = []
    for name, text in PAGES.items():
        for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", text):
            path, _, anchor = unquote(link).partition("#")
            target = (ROOT / name).parent / path if path else ROOT / name
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{name}: {link}")
    assert broken == []


def test_the_readme_lists_every_page():
    assert [name for name in PAGES if name.startswith("docs/") and f"({name}" not in PAGES["README.md"]] == []
