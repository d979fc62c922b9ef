"""The app for any WSGI server, as in: waitress-serve wsgi:app"""

from scorekeeper.app import create_app

app = create_app()
