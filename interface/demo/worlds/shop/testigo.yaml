# AGENT_URL=http://127.0.0.1:8000/chat testigo run testigo.yaml
agent:
  url: ${AGENT_URL}
worlds: [shop.yaml]
scenarios: [scenarios.yaml]
