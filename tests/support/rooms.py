"""Real files through the real import, with no process and no model: a file's bytes name its analysis."""

from lexdesk.core.analysis import Outcome, ReadStatus
from lexdesk.jobs import tasks
from lexdesk.library import Library
from lexdesk.store import contents
from lexdesk.teaching.preparing import prepare


class Room:
    """A folder of contracts and a library that reads them."""

    def __init__(self, folder):
        self.folder, self.analyses, self._saves = folder / "room", {}, 0
        self.folder.mkdir()
        self.library = self.open(folder / "matter.lexdesk")

    def open(self, path):
        library = Library(path)
        library._pool.run, library._viewer.run = self._run, lambda function, *arguments: function(*arguments)
        return library

    def save(self, name, analysis):
        """With new bytes each time, as a program would."""
        self._saves += 1
        self.analyses[content := f"Save {self._saves}".encode()] = analysis
        (self.folder / name).write_bytes(content)

    def move(self, name, new_name):
        (self.folder / name).replace(self.folder / new_name)

    def copy(self, name, new_name):
        (self.folder / new_name).write_bytes((self.folder / name).read_bytes())

    def scan(self, *names):
        """Gives every contract's id by its name."""
        self.library.add([self.folder / name for name in names] or [self.folder])
        return {contract.source.name: contract.id for contract in self.library.contracts()}

    def _run(self, take, _control):
        while (taken := take()) is not None:
            job, call = taken
            if call.function is tasks.list_parts:
                yield job, call.function(*call.arguments)
                continue
            original = call.arguments[0]
            analysis = self.analyses[original.source.path.read_bytes()]
            if isinstance(analysis, str):
                yield job, (Outcome(original.source, ReadStatus.LOCKED, analysis, original.digest), None)
                continue
            outcome = Outcome(original.source, ReadStatus.OK, "", original.digest)
            version = call.function.keywords["model_version"]
            yield job, (outcome, contents.encode(outcome, analysis, version, prepare(analysis).packed()))
