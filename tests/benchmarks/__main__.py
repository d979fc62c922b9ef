"""python -m tests.benchmarks [MEASURE ...]: real servers on loopback. Needs Linux."""

import argparse
import os
import pkgutil
import tempfile
from contextlib import ExitStack
from importlib import import_module
from uuid import uuid4

from ..support import postgres
from ..support.client import Api
from ..support.servers import SCOREKEEPER, Server
from . import measures as package

ONLY_BY_NAME = "odds_accuracy", "odds_calibration", "odds_advantage"  # these measure no speed


class Bench:
    """Gives a measure its databases and servers, and clears them away after it."""

    def __init__(self, stack, options):
        self.stack, self.rounds, self.seconds = stack, options.rounds, options.seconds
        self.tables = options.tables
        self.releases = {"this": None}  # each with the program that serves it
        if options.against:
            serve = [*SCOREKEEPER, "serve", "--port", "{port}"]
            self.releases["the other"] = ["env", "-C", options.against, *serve]
        self.folder = stack.enter_context(tempfile.TemporaryDirectory())

    def sqlite(self):
        return f"sqlite:///{self.folder}/{uuid4().hex}.db"

    def postgresql(self):
        if not postgres.programs():
            raise SystemExit("This measure needs PostgreSQL.")
        cluster = postgres.Cluster()
        self.stack.callback(cluster.remove)
        return cluster.new_database()

    def serve(self, url, *arguments, **options):
        server = Server(url, self.folder, *arguments, rate_limit="on", **options)
        self.stack.callback(server.kill)
        return server.wait()

    def client(self, server):
        api = self.stack.enter_context(Api(server.url))
        api.event_hooks = {}  # they hold replies to this release's spec, and it may be another's
        return api


def main():
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    modules = pkgutil.iter_modules(package.__path__, f"{package.__name__}.")
    measures = {m.__name__: m for module in modules for m in import_module(module.name).MEASURES}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="*", help=f"any of: {', '.join(measures)}")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--seconds", type=int, default=60, help="of an evening or the worst load")
    parser.add_argument("--tables", type=int, nargs="+", default=[300], help="of an evening")
    parser.add_argument("--against", metavar="CHECKOUT", help="another release, to compare with")
    options = parser.parse_args()
    if unknown := set(options.measures) - set(measures):
        parser.error(f"no such measure: {', '.join(unknown)}")
    for name in options.measures or [name for name in measures if name not in ONLY_BY_NAME]:
        print(f"\n{name}")
        with ExitStack() as stack:
            for what, figure in measures[name](Bench(stack, options)):
                print(f"{what:66} {figure}", flush=True)


main()
