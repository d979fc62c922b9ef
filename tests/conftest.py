import os
import signal
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, Phase, is_hypothesis_test, settings

from scorekeeper.app import create_app
from scorekeeper.settings import Settings

pytest.register_assert_rewrite("tests.support")

from .support import missing, postgres  # noqa: E402
from .support.client import Api  # noqa: E402
from .support.servers import Server  # noqa: E402

# Or the threads of numpy in each test process spin on every core.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    phases=[Phase.generate],  # a game is drawn from one seed, which takes minutes not to shrink
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--quick",
        action="store_true",
        help="leave out browsers, servers and generated games",
    )
    parser.addoption("--all", action="store_true", help="the slow tests too")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: run only by --all")
    config.addinivalue_line("markers", "everyday: needs a browser or a server, yet runs by default")
    # In the background or under nohup these are ignored, and the tests' servers would inherit that.
    for number in signal.Signals:
        if number.name in ("SIGINT", "SIGHUP") and signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, lambda *_: None)


def _on_postgresql(item):
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    return parameters.get("new_database") == "postgresql" or "cluster" in item.fixturenames


def _is_everyday(item):
    """Browsers, server processes and PostgreSQL are slow, so they must ask for their place."""
    if item.get_closest_marker("slow") or _on_postgresql(item):
        return False
    return bool(item.get_closest_marker("everyday")) or not _needs_processes(item)


def _needs_processes(item):
    return item.path.parent.name in ("scorepad", "servers") or "launch" in item.fixturenames


def _is_quick(item):
    return _is_everyday(item) and not (_needs_processes(item) or is_hypothesis_test(item.function))


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--all"):
        items[:] = filter(_is_quick if config.getoption("--quick") else _is_everyday, items)


@pytest.fixture(scope="session")
def cluster():
    if not postgres.programs():
        missing("PostgreSQL")
    cluster = postgres.Cluster()
    yield cluster
    cluster.remove()


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def new_database(request, tmp_path_factory):
    """Makes empty databases of each kind in turn, and gives their URLs."""
    if request.param == "postgresql":
        return request.getfixturevalue("cluster").new_database
    return lambda: f"sqlite:///{tmp_path_factory.mktemp('data')}/games.db"


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path}/games.db"


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield stack


def _open_api(stack, database_url, **settings):
    app = create_app(Settings(database_url, **{"rate_limit": False, **settings}))
    stack.callback(app.extensions["store"].close)
    api = stack.enter_context(Api(app=app))
    api.app, api.store = app, app.extensions["store"]
    return api


@pytest.fixture(scope="session")
def api(new_database):
    """An app in this process. Tests share it, as tables share a server."""
    with ExitStack() as stack:
        yield _open_api(stack, new_database())


@pytest.fixture
def open_api(cleanup):
    """For a test that needs a database or settings of its own."""
    return lambda database_url, **settings: _open_api(cleanup, database_url, **settings)


@pytest.fixture
def launch(cleanup, tmp_path):
    """Starts server processes without waiting for them. Each has a client as `api`."""

    def launch(database_url, *arguments, **settings):
        server = Server(database_url, tmp_path, *arguments, **settings)
        cleanup.callback(server.kill)
        server.api = cleanup.enter_context(Api(server.url))
        return server

    return launch


@pytest.fixture
def serve(launch):
    return lambda *arguments, **settings: launch(*arguments, **settings).wait()
