"""The app for any WSGI server. Each live stream holds a thread, so allow fewer than there are:

    SCOREKEEPER_MAX_STREAMS=48 gunicorn --threads=64 wsgi:app
    SCOREKEEPER_MAX_STREAMS=48 waitress-serve --threads=64 --connection-limit=500 wsgi:app

docs/server.md has the rest.
"""

from scorekeeper.app import create_app

app = create_app()
