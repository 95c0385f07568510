"""`python -m benchmarks.bare_route PORT`: a Flask route that reads one row, on Testigo's server and database pool."""

import sys
import threading

from flask import Flask
from sqlalchemy import select

from infrastructure.settings import Settings
from infrastructure.store.database import Database
from infrastructure.store.tables import logs
from interface.server.serving import API_THREADS, listen, run_server, threaded


def main(port: int) -> None:
    app, database = Flask("bare"), Database.of(Settings.from_environment())
    one_row = select(logs.c.size).where(logs.c.id == "instance")

    @app.get("/")
    def read() -> dict[str, int]:
        with database.engine.connect() as sql:
            return {"size": sql.execute(one_row).scalar_one()}

    with run_server(threaded(app, API_THREADS), listen("127.0.0.1", port)):
        threading.Event().wait()


if __name__ == "__main__":
    main(int(sys.argv[1]))
