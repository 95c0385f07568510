#!/usr/bin/env bash
# Runs the plan named PLAN against the connection named AGENT, and prints the scores.
# Exits 0 only if every case succeeds and the evaluation passes. Needs curl and jq.
set -euo pipefail
: "${TESTIGO_API_KEY:?Set TESTIGO_API_KEY to a write key}" "${PLAN:?Name the plan}" "${AGENT:?Name the connection}"

api() {
  curl --silent --show-error --fail-with-body --retry 5 -H "Authorization: Bearer $TESTIGO_API_KEY" \
    -H "Content-Type: application/json" "${TESTIGO_URL:-http://127.0.0.1:7878}/api/v1/public$1" "${@:2}"
}
# Applies a filter to an answer, or stops with the problem that the service named.
pick() { jq --raw-output --arg name "${2:-}" "if type == \"object\" and .code then .detail + \"\n\" | halt_error(2) else $1 end"; }
named='first(.[] | select(.name == $name) | .id) // ("Nothing is named \($name).\n" | halt_error(2))'
ended() {
  for ((try = 0; ; try++)); do
    answer=$(api "$1" | pick .) || exit 2
    [ "$(pick .completedAt <<<"$answer")" = null ] || break
    sleep "$(jq -n "[10, pow(1.5; $try)] | min")"
  done
  printf '%s\n' "$answer"
}

plan=$(api /test-plans | pick "$named" "$PLAN")
agent=$(api /agent-connections | pick "$named" "$AGENT")
id=$(api "/test-plans/$plan/executions" -H "Idempotency-Key: ${BUILD_ID:-$(date +%s)-$$}" \
  -d "{\"agentConnectionId\": \"$agent\", \"evaluate\": true}" | pick .executionId)

execution=$(ended "/executions/$id")
pick '.results[] | "\(if .success then "ok" else "FAILED" end) \(.testCaseId) \(.executionStatus)"' <<<"$execution"
pick '"Execution \(.runNumber) \(.status): \(.failedCases) of \(.totalCases) cases failed"' <<<"$execution"
[ "$(pick .status <<<"$execution")" = completed ]

evaluation=$(ended "/evaluations/$(pick .evaluation.id <<<"$execution")")
pick '.scores[] | "\(if .score then .score + 0 else "error" end) \(.evaluatorSlug) \(.testCaseId)"' <<<"$evaluation"
pick '"Evaluation \(.status): \(.passedCases) of \(.totalCases) cases passed"' <<<"$evaluation"
[ "$(pick .passed <<<"$evaluation")" = true ] && [ "$(pick .failedCases <<<"$execution")" = 0 ]
