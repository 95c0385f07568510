// Runs the plan named PLAN against the connection named AGENT, and prints the scores.
// Exits 0 only if every case succeeds and the evaluation passes. Needs Node.js 20 or later.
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

async function ended(path) {
  for (let tries = 0; ; tries++) {
    const answer = await api(path);
    if (answer.completedAt) return answer;
    await sleep(1000 * Math.min(10, 1.5 ** tries));
  }
}

const named = (list, name) => list.find((each) => each.name === name)?.id ?? stop(`Nothing is named ${name}.`);

const plan = named(await api("/test-plans"), PLAN);
const agentConnectionId = named(await api("/agent-connections"), AGENT);
const { executionId } = await api(`/test-plans/${plan}/executions`, { agentConnectionId, evaluate: true });

const execution = await ended(`/executions/${executionId}`);
for (const result of execution.results) {
  console.log(result.success ? "ok" : "FAILED", result.testCaseId, result.executionStatus);
}
const { runNumber, status, failedCases, totalCases } = execution;
console.log(`Execution ${runNumber} ${status}: ${failedCases} of ${totalCases} cases failed`);
process.exitCode = 1;

if (status === "completed") {
  const evaluation = await ended(`/evaluations/${execution.evaluation.id}`);
  for (const score of evaluation.scores) {
    console.log(`${score.score ?? "error"} ${score.evaluatorSlug} ${score.testCaseId}`);
  }
  console.log(`Evaluation ${evaluation.status}: ${evaluation.passedCases} of ${totalCases} cases passed`);
  if (evaluation.passed && failedCases === 0) process.exitCode = 0;
}
