#!/usr/bin/env bash
# Tests the agent at AGENT_URL on every scenario, saves report.pdf, and exits 0 only on PASS. Needs curl and jq.
set -euo pipefail
: "${TESTIGO_API_KEY:?Set TESTIGO_API_KEY to a write key}" "${AGENT_URL:?Set AGENT_URL to the address of your agent}"

api() {
  curl --silent --show-error --fail-with-body -H "Authorization: Bearer $TESTIGO_API_KEY" \
    -H "Content-Type: application/json" "${TESTIGO_URL:-http://127.0.0.1:7878}$1" "${@:2}"
}
# Prints one field of an answer, or stops with the problem that the service named.
field() { jq --exit-status --raw-output "if .code then .detail | halt_error(2) else $1 end"; }

connection=$(api /api/v1/public/agent-connections -d "$(jq -n --arg url "$AGENT_URL" \
  '{name: "My agent", protocol: "http", baseUrl: $url, authConfig: {type: "none"}, messageConfig: {}}')" | field .id)
build=$(api /v1/agent-builds -d "{\"agent_connection_id\": \"$connection\", \"label\": \"ci\"}" | field .agent_build_id)
run=$(api /v1/test-runs -d "{\"agent_build_id\": \"$build\"}" | field .test_run_id)

until verdict=$(api "/v1/test-runs/$run" | field '.verdict // ""') || exit 2; [ -n "$verdict" ]; do
  sleep 1
done

api "/v1/test-runs/$run" | field '.scenarios[] | "\(.verdict)\t\(.template_key)"'
api "/v1/test-runs/$run/export?format=pdf" -o report.pdf
echo "Run $run: $verdict"
[ "$verdict" = PASS ]
