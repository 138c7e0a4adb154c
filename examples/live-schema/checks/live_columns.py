"""Runs the migrations on a new SQLite database, and prints the columns that it then has."""
import json
import sqlite3
from pathlib import Path

db = sqlite3.connect(":memory:")
for migration in sorted(Path("migrations").glob("*.sql")):
    db.executescript(migration.read_text())


def columns(table):
    rows = db.execute("SELECT name, type FROM pragma_table_info(?)", [table])
    return [{"name": name, "type": kind} for name, kind in rows]


tables = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
print(json.dumps({table: columns(table) for (table,) in tables}))
