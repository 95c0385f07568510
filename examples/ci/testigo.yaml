name: support-agent
label: "${GITHUB_SHA:-}${CI_COMMIT_SHA:-}"

agent:
  url: "${AGENT_URL}"
  auth: {type: bearer, token: "${AGENT_TOKEN}"}
  response_path: reply
  timeout_ms: 30000

cases: cases.csv
repeats: 3
