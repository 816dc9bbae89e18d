import pytest
from PySide6.QtCore import QSettings

from lexdesk.gui.app import introduce
from tests.support.window import Driver, example_library


@pytest.fixture(scope="session", autouse=True)
def introduced(qapp):
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    introduce(qapp)


@pytest.fixture(autouse=True)
def own_layout(tmp_path_factory):
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path_factory.mktemp("layout")))


@pytest.fixture
def launch(qtbot):
    """Starts the app on a library, as `lexdesk --library` would."""
    started = []

    def start(library_path, paths=()):
        started.append(Driver(qtbot, library_path, paths))
        return started[-1]

    yield start
    for driver in started:
        driver.quit()


@pytest.fixture
def app(launch, tmp_path):
    """The app on a small library whose every answer is known."""
    return launch(example_library(tmp_path))
