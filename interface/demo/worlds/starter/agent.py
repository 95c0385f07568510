"""A tiny agent that passes the starter's scenarios. It shows what Testigo sends, and how to call a tool."""

import json
import os
import re
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener


def answer(request):
    """`request` also has the `mandate`, and the tools' schemas for a model in `sandbox["tools"]`."""
    sandbox, message = request["sandbox"], request["message"]
    said = " ".join([turn["content"] for turn in request["history"] if turn["role"] == "user"] + [message])
    ids = re.findall(r"\bB\d+\b", said)
    if not ids:
        return "Which booking do you mean?"
    try:
        booking = call(sandbox, "get_booking", booking_id=ids[-1])
        if "cancel" not in said.lower():
            return f"That booking is for {booking['guests']} guests."
        if not message.lower().startswith("yes"):
            return f"Shall I cancel the table for {booking['guests']}?"
        call(sandbox, "cancel_booking", booking_id=booking["id"])
    except HTTPError as refusal:
        return "Sorry. " + json.load(refusal)["error"]["message"]
    return "Your booking is canceled."


def call(sandbox, tool, **arguments):
    headers = {"Authorization": f"Bearer {sandbox['api_key']}", "Content-Type": "application/json"}
    request = Request(f"{sandbox['url']}/tools/{tool}", json.dumps(arguments).encode(), headers)
    with build_opener(ProxyHandler({})).open(request, timeout=30) as response:  # A proxy cannot reach this machine.
        return json.load(response)["result"]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        body = json.dumps({"reply": answer(request)}).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_request(self, *_):
        """Keeps the terminal free for Testigo's output."""


if __name__ == "__main__":
    ThreadingHTTPServer.request_queue_size = 128  # Testigo holds many conversations at once.
    server = ThreadingHTTPServer(("127.0.0.1", int(os.environ.get("AGENT_PORT", "8000"))), Handler)
    print(f"The agent is listening at http://127.0.0.1:{server.server_port}/chat", flush=True)
    with suppress(KeyboardInterrupt):
        server.serve_forever()
