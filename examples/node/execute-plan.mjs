// Runs the plan named PLAN against the connection named AGENT, and exits 0 only if every case succeeds.
// Needs Node.js 20 or later.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";

const { TESTIGO_URL = "http://127.0.0.1:7878", TESTIGO_API_KEY, PLAN, AGENT, BUILD_ID = randomUUID() } = process.env;

function stop(reason) {
  console.error(reason);
  process.exit(2);
}

async function api(path, body) {
  const response = await fetch(`${TESTIGO_URL}/api/v1/public${path}`, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${TESTIGO_API_KEY}`, "Content-Type": "application/json", "Idempotency-Key": BUILD_ID },
    body: JSON.stringify(body),
  });
  if (response.headers.has("Retry-After")) {
    await sleep(1000 * response.headers.get("Retry-After"));
    return api(path, body);
  }
  const answer = await response.json();
  return response.ok ? answer : stop(answer.detail);
}

const named = (list, name) => list.find((each) => each.name === name)?.id ?? stop(`Nothing is named ${name}.`);

const plan = named(await api("/test-plans"), PLAN);
const agentConnectionId = named(await api("/agent-connections"), AGENT);
const { executionId } = await api(`/test-plans/${plan}/executions`, { agentConnectionId });

let execution;
for (let tries = 0; !(execution = await api(`/executions/${executionId}`)).completedAt; tries++) {
  await sleep(1000 * Math.min(10, 1.5 ** tries));
}

for (const result of execution.results) {
  console.log(result.success ? "ok" : "FAILED", result.testCaseId, result.executionStatus);
}
const { runNumber, status, failedCases, totalCases } = execution;
console.log(`Execution ${runNumber} ${status}: ${failedCases} of ${totalCases} cases failed`);
process.exitCode = status === "completed" && failedCases === 0 ? 0 : 1;
