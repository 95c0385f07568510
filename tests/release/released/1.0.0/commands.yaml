testigo:
  type: object
  properties:
    --version: {type: boolean, default: false}
  required: []
testigo audit:
  type: object
  properties: {}
  required: []
testigo audit erase:
  type: object
  properties:
    argument 1: {type: string}
    --reason: {type: string}
    --yes: {type: boolean, default: false}
    --json: {type: boolean, default: false}
  required: [argument 1, --reason]
testigo audit export:
  type: object
  properties:
    argument 1: {type: string}
    --format:
      type: string
      enum: [jsonl, csv, ocsf, pdf, bundle]
    --org: {type: string}
    --project: {type: string}
    --actor: {type: string}
    --action: {type: string}
    --resource-type: {type: string}
    --resource-id: {type: string}
    --subject-id: {type: string}
    --request-id: {type: string}
    --from: {type: string}
    --to: {type: string}
  required: [argument 1]
testigo audit log:
  type: object
  properties:
    --org: {type: string}
    --project: {type: string}
    --actor: {type: string}
    --action: {type: string}
    --resource-type: {type: string}
    --resource-id: {type: string}
    --subject-id: {type: string}
    --request-id: {type: string}
    --from: {type: string}
    --to: {type: string}
    --limit: {type: integer, minimum: 1, maximum: 100000, default: 50}
    --json: {type: boolean, default: false}
  required: []
testigo audit show:
  type: object
  properties:
    argument 1: {type: string}
    --at: {type: string}
    --history: {type: boolean, default: false}
    --org: {type: string}
    --json: {type: boolean, default: false}
  required: [argument 1]
testigo audit verify:
  type: object
  properties:
    argument 1: {type: string}
    --key: {type: string}
    --since: {type: string}
    --org: {type: string}
    --json: {type: boolean, default: false}
  required: []
testigo backup:
  type: object
  properties:
    argument 1: {type: string}
  required: [argument 1]
testigo compare:
  type: object
  properties:
    argument 1: {type: string}
    argument 2: {type: string}
    --project: {type: string}
    --json: {type: boolean, default: false}
  required: [argument 1, argument 2]
testigo copy-store:
  type: object
  properties:
    --to: {type: string}
    --json: {type: boolean, default: false}
  required: []
testigo demo:
  type: object
  properties:
    --out: {type: string, default: testigo-demo}
    --serve: {type: boolean, default: false}
    --port: {type: integer, minimum: 0, maximum: 65535, default: 7878}
  required: []
testigo export:
  type: object
  properties:
    argument 1: {type: string}
    --format:
      type: string
      enum: [json, csv, pdf, junit]
    -o: {type: string}
    --out: {type: string}
    --output: {type: string}
    --project: {type: string}
  required: [argument 1]
testigo import:
  type: object
  properties:
    argument 1: {type: string}
    --project: {type: string}
    --json: {type: boolean, default: false}
  required: [argument 1]
testigo init:
  type: object
  properties:
    --org: {type: string, default: My organisation}
    --project: {type: string, default: Default}
    --email: {type: string, default: admin@localhost}
    --allow-private-agents: {type: boolean, default: false}
    --json: {type: boolean, default: false}
  required: []
testigo key:
  type: object
  properties: {}
  required: []
testigo key create:
  type: object
  properties:
    --project: {type: string}
    --scope:
      type: string
      enum: [read, write]
    --expires: {type: string}
    --name: {type: string}
    --json: {type: boolean, default: false}
  required: [--project, --scope]
testigo key list:
  type: object
  properties:
    --org: {type: string}
    --scope:
      type: string
      enum: [read, write]
    --at: {type: string}
    --json: {type: boolean, default: false}
  required: []
testigo key revoke:
  type: object
  properties:
    argument 1: {type: string}
    --json: {type: boolean, default: false}
  required: [argument 1]
testigo new:
  type: object
  properties:
    argument 1: {type: string, default: testigo.yaml}
    --url: {type: string, default: 'http://127.0.0.1:8000/chat'}
  required: []
testigo org:
  type: object
  properties: {}
  required: []
testigo org ai:
  type: object
  properties:
    --org: {type: string}
    --base-url: {type: string}
    --model: {type: string}
    --key-from: {type: string}
    --remove: {type: boolean, default: false}
    --json: {type: boolean, default: false}
  required: []
testigo org create:
  type: object
  properties:
    argument 1: {type: string}
    --allow-private-agents: {type: boolean, default: false}
    --json: {type: boolean, default: false}
  required: [argument 1]
testigo org list:
  type: object
  properties:
    --json: {type: boolean, default: false}
  required: []
testigo org show:
  type: object
  properties:
    --org: {type: string}
    --json: {type: boolean, default: false}
  required: []
testigo org update:
  type: object
  properties:
    --org: {type: string}
    --name: {type: string}
    --allow-private-agents: {type: boolean}
    --no-allow-private-agents: {type: boolean}
    --plan: {type: string}
    --runs: {type: string}
    --evaluations: {type: string}
    --tokens: {type: string}
    --features: {type: string}
    --evaluators: {type: string}
    --json: {type: boolean, default: false}
  required: []
testigo project:
  type: object
  properties: {}
  required: []
testigo project create:
  type: object
  properties:
    argument 1: {type: string}
    --org: {type: string}
    --json: {type: boolean, default: false}
  required: [argument 1]
testigo project list:
  type: object
  properties:
    --org: {type: string}
    --json: {type: boolean, default: false}
  required: []
testigo rebuild:
  type: object
  properties: {}
  required: []
testigo rotate-master-key:
  type: object
  properties:
    --new-key-file: {type: string}
  required: []
testigo run:
  type: object
  properties:
    argument 1: {type: string, default: testigo.yaml}
    --baseline: {type: string}
    --min-pass-rate: {type: string}
    --only-failed: {type: string}
    --label: {type: string}
    --junit: {type: string}
    --pdf: {type: string}
    --markdown: {type: string}
    --listen: {type: string, default: '127.0.0.1:0'}
    --project: {type: string}
    --json: {type: boolean, default: false}
  required: []
testigo schema:
  type: object
  properties: {}
  required: []
testigo serve:
  type: object
  properties:
    --host: {type: string, default: 127.0.0.1}
    --port: {type: integer, minimum: 0, maximum: 65535, default: 7878}
    --no-worker: {type: boolean, default: false}
  required: []
testigo user:
  type: object
  properties: {}
  required: []
testigo user invite:
  type: object
  properties:
    argument 1: {type: string}
    --role:
      type: string
      enum: [org_admin, project_admin, tester, auditor, member]
    --project:
      anyOf:
      - {type: string}
      - type: array
        items: {type: string}
    --org: {type: string}
    --json: {type: boolean, default: false}
  required: [argument 1, --role]
testigo user list:
  type: object
  properties:
    --org: {type: string}
    --json: {type: boolean, default: false}
  required: []
testigo user reset-password:
  type: object
  properties:
    argument 1: {type: string}
    --json: {type: boolean, default: false}
  required: [argument 1]
testigo worker:
  type: object
  properties:
    --metrics-port: {type: integer, minimum: 1, maximum: 65535}
    --metrics-host: {type: string, default: 127.0.0.1}
  required: []
