"""The real processes of one deployment, and a view of its log from the side."""

import json
import subprocess

import requests
from sqlalchemy import text

from infrastructure.settings import Settings
from infrastructure.store.database import Database
from tests.support.api import eventually
from tests.support.processes import TESTIGO, Home, free_port

_GREETING = '"message":"Ready."'


class Process:
    """One place in the deployment, which is filled again after a fault, as a supervisor would."""

    def __init__(self, home, name, url, *arguments):
        self.name, self.url, self.log = name, url, home.folder / f"{name}.log"
        self._home, self._arguments = home, arguments
        self.running, self._greetings = None, 0

    def start(self):
        self._greetings = self.said(_GREETING) if self.running else 0
        with self.log.open("ab") as log:
            environment = self._home.environment | {"TESTIGO_PUBLIC_URL": self.url}
            self.running = subprocess.Popen([TESTIGO, *self._arguments], env=environment, stdout=log, stderr=log)

    def kill(self):
        assert self.running.poll() is None, f"{self.name} had died by itself"
        self.running.kill()
        self.running.wait()

    def is_up(self):
        assert self.running.poll() is None, f"{self.name} has died"
        return self.said(_GREETING) > self._greetings

    def answers(self):
        try:
            return requests.get(f"{self.url}/healthz", timeout=30).ok
        except requests.ConnectionError:
            return False

    def said(self, words):
        return self.log.read_text(errors="replace").count(words)


class Deployment:
    """With a cluster, two servers and two workers. Without, one process on SQLite.

    Each worker sends agents to a server of its own, so the sandbox's address tells which worker holds an attempt.
    """

    def __init__(self, folder, cluster, rate_limit):
        self.cluster = cluster
        url = cluster and cluster.new_database()
        self.home = Home(folder, url)
        self.home.environment["TESTIGO_RATE_LIMIT"] = str(rate_limit)
        self.settings = Settings(self.home.path, database_url=url)
        self.database = Database.of(self.settings)
        if cluster:
            self.servers = [self._server(f"server-{n}", "--no-worker") for n in (1, 2)]
            self.workers = [Process(self.home, f"worker-{n + 1}", self.servers[n].url, "worker") for n in (0, 1)]
        else:
            self.servers = self.workers = [self._server("server")]
        self.processes = list(dict.fromkeys(self.servers + self.workers))

    def start(self, *processes):
        for process in processes:
            process.start()
        eventually(lambda: all(process.is_up() for process in self.processes))

    def close(self):
        self.database.close()
        for process in self.processes:
            if process.running:
                process.running.kill()
                process.running.wait()

    def exit_codes(self):
        return {process.name: process.running.poll() for process in self.processes}

    def worker_of(self, conversation):
        return next(worker for worker in self.workers if worker.url == conversation.sandbox_url)

    def server_of(self, conversation):
        return next(server for server in self.servers if server.url == conversation.sandbox_url)

    def column(self, statement, **values):
        with self.database.connect() as sql:
            return sql.scalars(text(statement), values).all()

    def topics(self, stream):
        return self.column("SELECT topic FROM events WHERE stream = :stream ORDER BY version", stream=stream)

    def open_jobs(self):
        kinds, statuses = "('run', 'evaluation')", "('QUEUED', 'RUNNING')"
        return self.column(f"SELECT id FROM resources WHERE kind IN {kinds} AND status IN {statuses}")

    def events(self):
        return [json.loads(each) for each in self.column("SELECT envelope FROM events ORDER BY log_id, position")]

    def verify(self):
        command = [TESTIGO, "audit", "verify"]
        done = subprocess.run(command, env=self.home.environment, capture_output=True, text=True, timeout=600)
        return done.returncode, done.stdout + done.stderr

    def _server(self, name, *options):
        port = free_port()
        return Process(self.home, name, f"http://127.0.0.1:{port}", "serve", "--port", str(port), *options)
