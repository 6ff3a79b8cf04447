import contextlib

import pytest

from harness import BINARIES, Postgres, Precedent
from harness.pastes import FORUM


def pytest_addoption(parser):
    parser.addoption("--flavour", choices=BINARIES, default="test", help="the build to run where a test names none")


def pytest_configure(config):
    BINARIES["test"] = BINARIES[config.getoption("--flavour")]


@pytest.fixture(scope="session")
def postgres():
    """Shared by many tests, so never stopped by one."""
    with contextlib.closing(Postgres()) as server:
        yield server


@pytest.fixture
def own_postgres():
    """One test's own, to stop, freeze or restart."""
    with contextlib.closing(Postgres()) as server:
        yield server


@pytest.fixture
def precedent(postgres, tmp_path):
    """The program, with an empty database."""
    with postgres.new_database() as url, contextlib.closing(Precedent(tmp_path, url)) as program:
        yield program


@pytest.fixture
def private(tmp_path):
    """The program, with no database but the private cluster that it makes."""
    with contextlib.closing(Precedent(tmp_path)) as program:
        yield program


@pytest.fixture
def fragile(own_postgres, tmp_path):
    """The program, on `own_postgres`."""
    with contextlib.closing(Precedent(tmp_path, own_postgres.url())) as program:
        yield program


@pytest.fixture(scope="module")
def module_precedent(postgres, tmp_path_factory):
    """As `precedent`, for a module whose tests share one server."""
    folder = tmp_path_factory.mktemp("module")
    with postgres.new_database() as url, contextlib.closing(Precedent(folder, url)) as program:
        yield program


@pytest.fixture(scope="module")
def solved(module_precedent):
    """A server with the small forum of `harness.pastes`, shared by a module's tests."""
    module_precedent.load(FORUM)
    return module_precedent.serve()
