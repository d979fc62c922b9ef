"""Odds are worked out in a process of their own, so that keeping score never waits for them.

`worker` is the server's side of such a process, `__main__` is the process itself, and `jobs` are
what it can be asked. It imports this package and the engine alone, and only it loads numpy.
"""
