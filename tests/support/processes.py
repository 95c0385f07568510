"""The `testigo` command, as real processes on a home of their own."""

import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import requests

from tests.support.api import Client, eventually

TESTIGO = str(Path(sys.executable).with_name("testigo"))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Home:
    def __init__(self, folder, database_url=None):
        self.folder, self.path, self.log = folder, folder / "home", folder / "service.log"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = {**os.environ, "TESTIGO_HOME": str(self.path), "TESTIGO_DATABASE_URL": database_url or ""}
        self.environment["TESTIGO_RATE_LIMIT"] = "100000"
        self._processes = []

    def run(self, *arguments, exit=0, **settings):
        environment = self.environment | settings
        command = [TESTIGO, *map(str, arguments)]
        done = subprocess.run(command, env=environment, cwd=self.folder, capture_output=True, text=True, timeout=180)
        assert done.returncode == exit, done.stdout + done.stderr
        assert "Traceback" not in done.stderr
        return done

    def json(self, *arguments, **options):
        return json.loads(self.run(*arguments, "--json", **options).stdout)

    def init(self):
        self.made = self.json("init", "--allow-private-agents")
        return Client(self.url, self.made["api_key"])

    def spawn(self, *arguments, **settings):
        with self.log.open("ab") as log:
            command, environment = [TESTIGO, *map(str, arguments)], self.environment | settings
            self._processes.append(subprocess.Popen(command, env=environment, cwd=self.folder, stdout=log, stderr=log))
        return self._processes[-1]

    def serve(self, *arguments, **settings):
        server = self.spawn("serve", "--port", self.port, *arguments, **settings)
        eventually(lambda: server.poll() is not None or self._is_ready())
        assert server.poll() is None, self.log.read_text()
        return server

    def worker(self):
        return self.spawn("worker", TESTIGO_PUBLIC_URL=self.url)

    def close(self):
        for process in self._processes:
            process.kill()
            process.wait()

    def _is_ready(self):
        try:
            return requests.get(f"{self.url}/healthz").ok
        except requests.ConnectionError:
            return False
