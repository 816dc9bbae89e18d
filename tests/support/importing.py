"""Real files through real workers. One warm worker serves every test, as starting one is the main cost."""

from pathlib import Path

import pymupdf
import pytest

from lexdesk.jobs.pool import Pool
from lexdesk.library import Library
from tests.support.contracts import scanned


class WatchedPool(Pool):
    """Notes each job as it is handed out, and lets `meddle` give another call in its place."""

    def __init__(self):
        super().__init__(size=1)
        self.reset()

    def reset(self):
        self.jobs, self.meddle = [], lambda job: None

    @property
    def stages(self):
        return [job.stage for job in self.jobs]

    def run(self, take, control):
        def watched():
            if (taken := take()) is None:
                return None
            job, call = taken
            self.jobs.append(job)
            return job, self.meddle(job) or call

        return super().run(watched, control)

    def close(self):
        """Libraries come and go; `stop` ends the pool."""

    stop = Pool.close


@pytest.fixture(scope="session")
def pool():
    pool = WatchedPool()
    yield pool
    pool.stop()


@pytest.fixture
def library(tmp_path, pool, monkeypatch):
    monkeypatch.setattr("lexdesk.library.base.Pool", lambda: pool)
    pool.reset()
    with Library(tmp_path / "room" / "matter.lexdesk") as library:  # among the files that it lists
        yield library


@pytest.fixture
def room(library):
    return library.path.parent


def pdf(*products, password=None):
    """A page for each product."""
    with pymupdf.open() as document:
        for product in products:
            text = f"The Supplier shall deliver the {product} to the Buyer within ten days of each order."
            document.new_page(height=200).insert_text((72, 72), text)
        encryption = pymupdf.PDF_ENCRYPT_AES_256 if password else pymupdf.PDF_ENCRYPT_NONE
        return document.tobytes(no_new_id=True, user_pw=password, encryption=encryption)


def scan(*products):
    return scanned(pdf(*products))


def write(folder, **contents):
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in contents.items():
        (folder / f"{name}.pdf").write_bytes(content)


def states(contracts):
    return {Path(contract.source.name).stem: contract.state for contract in contracts}


def text_of(library, contract_id):
    return library.analysis(contract_id).document.text
