"""python -m tests.benchmarks [MEASURE ...]: real servers on loopback. Needs Linux and wrk."""

import argparse
import pkgutil
import shutil
import tempfile
from contextlib import ExitStack
from importlib import import_module
from uuid import uuid4

from ..support import postgres
from ..support.client import Api
from ..support.servers import Server
from . import measures as package


class Bench:
    """Gives a measure its databases and servers, and clears them away after it."""

    def __init__(self, stack, rounds, seconds):
        self.stack, self.rounds, self.seconds = stack, rounds, seconds
        self.folder = stack.enter_context(tempfile.TemporaryDirectory())

    def sqlite(self):
        return f"sqlite:///{self.folder}/{uuid4().hex}.db"

    def postgresql(self):
        cluster = postgres.Cluster()
        self.stack.callback(cluster.remove)
        return cluster.new_database()

    def serve(self, url, *arguments, **options):
        server = Server(url, self.folder, *arguments, rate_limit="on", **options)
        self.stack.callback(server.kill)
        return server.wait()

    def client(self, server):
        return self.stack.enter_context(Api(server.url))


def main():
    modules = pkgutil.iter_modules(package.__path__, f"{package.__name__}.")
    measures = {m.__name__: m for module in modules for m in import_module(module.name).MEASURES}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="*", help=f"any of: {', '.join(measures)}")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--seconds", type=int, default=3, help="of each wrk run")
    options = parser.parse_args()
    if unknown := set(options.measures) - set(measures):
        parser.error(f"no such measure: {', '.join(unknown)}")
    if not (shutil.which("wrk") and postgres.programs()):
        parser.error("install wrk and postgresql first")
    for name in options.measures or measures:
        with ExitStack() as stack:
            for what, figure in measures[name](Bench(stack, options.rounds, options.seconds)):
                print(f"{what:66} {figure}", flush=True)


main()
