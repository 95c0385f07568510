"""Runs the plan named PLAN against the connection named AGENT, and prints the scores.

Exits 0 only if every case succeeds and the evaluation passes. Needs Python 3.10 or later, and requests.
"""

import os
import sys
import time
import uuid
from typing import Any, NoReturn

import requests

URL = os.environ.get("TESTIGO_URL", "http://127.0.0.1:7878") + "/api/v1/public"
HEADERS = {
    "Authorization": f"Bearer {os.environ['TESTIGO_API_KEY']}",
    "Idempotency-Key": os.environ.get("BUILD_ID", str(uuid.uuid4())),
}


def stop(reason: str) -> NoReturn:
    print(reason, file=sys.stderr)
    sys.exit(2)


def api(path: str, body: dict[str, Any] | None = None) -> Any:
    while True:
        response = requests.request("POST" if body else "GET", URL + path, json=body, headers=HEADERS, timeout=60)
        if "Retry-After" not in response.headers:
            return response.json() if response.ok else stop(response.json()["detail"])
        time.sleep(int(response.headers["Retry-After"]))


def named(path: str, name: str) -> str:
    return next((each["id"] for each in api(path) if each["name"] == name), None) or stop(f"Nothing is named {name}.")


def ended(path: str) -> Any:
    delay = 1.0
    while not (answer := api(path))["completedAt"]:
        time.sleep(delay)
        delay = min(10, delay * 1.5)
    return answer


plan = named("/test-plans", os.environ["PLAN"])
agent = named("/agent-connections", os.environ["AGENT"])
execution_id = api(f"/test-plans/{plan}/executions", {"agentConnectionId": agent, "evaluate": True})["executionId"]

execution = ended(f"/executions/{execution_id}")
for result in execution["results"]:
    print("ok" if result["success"] else "FAILED", result["testCaseId"], result["executionStatus"])
print("Execution {runNumber} {status}: {failedCases} of {totalCases} cases failed".format(**execution))
if execution["status"] != "completed":
    sys.exit(1)

evaluation = ended(f"/evaluations/{execution['evaluation']['id']}")
for score in evaluation["scores"]:
    print("error" if score["score"] is None else f"{score['score']:g}", score["evaluatorSlug"], score["testCaseId"])
print("Evaluation {status}: {passedCases} of {totalCases} cases passed".format(**evaluation))
sys.exit(0 if evaluation["passed"] and execution["failedCases"] == 0 else 1)
