"""The baseline: bare Flask, one durable SQLite insert per request, and the body echoed."""

import os
import sqlite3
import threading

from flask import Flask, request

app = Flask(__name__)
lock = threading.Lock()
path = os.environ["SCOREKEEPER_DATABASE_URL"].removeprefix("sqlite:///")
database = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
database.execute("PRAGMA journal_mode = WAL")
database.execute("PRAGMA synchronous = FULL")
database.execute("CREATE TABLE IF NOT EXISTS rolls (game TEXT, body BLOB)")


@app.post("/games/<id>/rolls")
def roll(id):
    body = request.get_data()
    with lock:
        database.execute("INSERT INTO rolls VALUES (?, ?)", (id, body))
    return body
