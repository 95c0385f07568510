info: {description: 'Send an API key in the header Authorization: Bearer. /v1 is in snake_case and /api/v1/public in camelCase.
    Every error is problem+json, with a `code` that never changes.', title: Testigo, version: 1.0.0}
paths:
  /v1/test-runs:
    post:
      summary: Start a run
      description: With neither `scenario_keys` nor `scenario_ids`, it runs all of the project's scenarios.
      tags: [Test runs]
      operationId: start_test_run
      security:
      - apiKey: []
      - session: []
      parameters:
      - in: header
        name: Idempotency-Key
        description: 'Sending it again gives what the first request made, with `idempotent: true`.'
        schema: {type: string, minLength: 1, maxLength: 255}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                allOf:
                - {$ref: '#/components/schemas/TestRun'}
                - type: object
                  properties:
                    idempotent: {type: boolean}
                  required: [idempotent]
        '202':
          description: Accepted
          content:
            application/json:
              schema: {$ref: '#/components/schemas/TestRun'}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '402':
          description: Payment Required
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/StartRun'}
    get:
      summary: List runs, newest first
      tags: [Test runs]
      operationId: list_test_runs
      security:
      - apiKey: []
      - session: []
      parameters:
      - in: query
        name: project_id
        schema: {type: string, format: uuid}
        required: false
      - in: query
        name: cursor
        description: What the page before gave as its next cursor.
        schema: {type: string}
        required: false
      - in: query
        name: limit
        schema: {type: integer, default: 50, minimum: 1, maximum: 200}
        required: false
      - in: query
        name: status
        schema:
          type: string
          enum: [QUEUED, RUNNING, DONE, CANCELED]
        required: false
      - in: query
        name: verdict
        schema:
          type: string
          enum: [PASS, FAIL, INCONCLUSIVE]
        required: false
      - in: query
        name: agent_build_id
        schema: {type: string, format: uuid}
        required: false
      - in: query
        name: schedule_id
        schema: {type: string, format: uuid}
        required: false
      - in: query
        name: number
        schema: {type: integer}
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/RunPage'}
        '304': {description: Not Modified}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
  /v1/test-runs/compare:
    get:
      summary: Compare two runs that have ended
      tags: [Test runs]
      operationId: compare_test_runs
      security:
      - apiKey: []
      - session: []
      parameters:
      - in: query
        name: base
        schema: {type: string}
        required: true
      - in: query
        name: head
        schema: {type: string}
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/RunComparison'}
        '304': {description: Not Modified}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
  /v1/test-runs/{id}:
    get:
      summary: Read a run
      tags: [Test runs]
      operationId: get_test_run
      security:
      - apiKey: []
      - session: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/TestRun'}
        '304': {description: Not Modified}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
    parameters:
    - in: path
      name: id
      required: true
      schema: {type: string, minLength: 1}
  /v1/test-runs/{id}/cancel:
    post:
      summary: Cancel a run
      tags: [Test runs]
      operationId: cancel_test_run
      security:
      - apiKey: []
      - session: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/TestRun'}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Input'}
    parameters:
    - in: path
      name: id
      required: true
      schema: {type: string, minLength: 1}
  /v1/test-runs/{id}/attempts/{attempt_id}:
    get:
      summary: 'Read an attempt: its transcript, sandbox calls and checks'
      tags: [Test runs]
      operationId: get_attempt
      security:
      - apiKey: []
      - session: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/AttemptDetail'}
        '304': {description: Not Modified}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
    parameters:
    - in: path
      name: id
      required: true
      schema: {type: string, minLength: 1}
    - in: path
      name: attempt_id
      required: true
      schema: {type: string, minLength: 1}
  /v1/test-runs/{id}/attempts/{attempt_id}/screenshot:
    get:
      summary: The page of a browser attempt that went wrong
      tags: [Test runs]
      operationId: get_attempt_screenshot
      security:
      - apiKey: []
      - session: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            image/png:
              schema: {type: string, format: binary}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
    parameters:
    - in: path
      name: id
      required: true
      schema: {type: string, minLength: 1}
    - in: path
      name: attempt_id
      required: true
      schema: {type: string, minLength: 1}
  /v1/test-runs/{id}/export:
    get:
      summary: Export a run's report
      tags: [Test runs]
      operationId: export_test_run
      security:
      - apiKey: []
      - session: []
      parameters:
      - in: query
        name: format
        schema:
          type: string
          default: json
          enum: [json, csv, pdf, junit]
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/RunExport'}
            text/csv:
              schema: {type: string, format: binary}
            application/pdf:
              schema: {type: string, format: binary}
            application/xml:
              schema: {type: string, format: binary}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
    parameters:
    - in: path
      name: id
      required: true
      schema: {type: string, minLength: 1}
  /v1/overview:
    get:
      summary: 'How the project stands: its pass rate over time, what broke last, flaky cases and quota'
      tags: [Overview]
      operationId: get_overview
      security:
      - apiKey: []
      - session: []
      parameters:
      - in: query
        name: project_id
        schema: {type: string, format: uuid}
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ProjectOverview'}
        '304': {description: Not Modified}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
  /v1/file-runs:
    post:
      summary: Start a run of a CI file
      description: Its agent and its cases are kept under the name `file`, and changed only where they differ from last time.
      tags: [CI]
      operationId: start_file_run
      security:
      - apiKey: []
      - session: []
      parameters:
      - in: header
        name: Idempotency-Key
        description: 'Sending it again gives what the first request made, with `idempotent: true`.'
        schema: {type: string, minLength: 1, maxLength: 255}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                allOf:
                - {$ref: '#/components/schemas/RunSummary'}
                - type: object
                  properties:
                    idempotent: {type: boolean}
                  required: [idempotent]
        '202':
          description: Accepted
          content:
            application/json:
              schema: {$ref: '#/components/schemas/RunSummary'}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '402':
          description: Payment Required
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/StartFileRun'}
  /v1/test-runs/{id}/gate:
    post:
      summary: Decide whether a run that has ended lets a release through, and record that
      tags: [CI]
      operationId: gate_test_run
      security:
      - apiKey: []
      - session: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/GateReport'}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/GateRules'}
    parameters:
    - in: path
      name: id
      required: true
      schema: {type: string, minLength: 1}
  /v1/schedules:
    get:
      summary: List the project's schedules, newest first
      tags: [Schedules]
      operationId: list_schedules
      security:
      - apiKey: []
      - session: []
      parameters:
      - in: query
        name: project_id
        schema: {type: string, format: uuid}
        required: false
      - in: query
        name: cursor
        description: What the page before gave as its next cursor.
        schema: {type: string}
        required: false
      - in: query
        name: limit
        schema: {type: integer, default: 50, minimum: 1, maximum: 200}
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/SchedulePage'}
        '304': {description: Not Modified}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
    post:
      summary: Add a schedule
      description: With no `agent_build_id` it tests the project's default build, and with no `scenario_keys` it runs all
        scenarios.
      tags: [Schedules]
      operationId: create_schedule
      security:
      - apiKey: []
      - session: []
      parameters:
      - in: header
        name: Idempotency-Key
        description: 'Sending it again gives what the first request made, with `idempotent: true`.'
        schema: {type: string, minLength: 1, maxLength: 255}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                allOf:
                - {$ref: '#/components/schemas/ScheduleDetail'}
                - type: object
                  properties:
                    idempotent: {type: boolean}
                  required: [idempotent]
        '201':
          description: Created
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ScheduleDetail'}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '402':
          description: Payment Required
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewSchedule'}
  /v1/schedules/{id}:
    get:
      summary: Read a schedule
      tags: [Schedules]
      operationId: get_schedule
      security:
      - apiKey: []
      - session: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ScheduleDetail'}
        '304': {description: Not Modified}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
    parameters:
    - in: path
      name: id
      required: true
      schema: {type: string, minLength: 1}
    patch:
      summary: Change, pause or resume a schedule
      tags: [Schedules]
      operationId: update_schedule
      security:
      - apiKey: []
      - session: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ScheduleDetail'}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '402':
          description: Payment Required
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ScheduleEdit'}
    delete:
      summary: Delete a schedule. Its runs stay
      tags: [Schedules]
      operationId: delete_schedule
      security:
      - apiKey: []
      - session: []
      parameters: []
      responses:
        '204': {description: No Content}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
  /v1/schedules/{id}/run:
    post:
      summary: Run a schedule now, whether or not it is paused
      tags: [Schedules]
      operationId: run_schedule
      security:
      - apiKey: []
      - session: []
      parameters:
      - in: header
        name: Idempotency-Key
        description: 'Sending it again gives what the first request made, with `idempotent: true`.'
        schema: {type: string, minLength: 1, maxLength: 255}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                allOf:
                - {$ref: '#/components/schemas/TestRun'}
                - type: object
                  properties:
                    idempotent: {type: boolean}
                  required: [idempotent]
        '202':
          description: Accepted
          content:
            application/json:
              schema: {$ref: '#/components/schemas/TestRun'}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '402':
          description: Payment Required
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Input'}
    parameters:
    - in: path
      name: id
      required: true
      schema: {type: string, minLength: 1}
  /v1/scenarios:
    get:
      summary: List the project's scenarios, oldest first
      tags: [Scenarios]
      operationId: list_scenarios
      security:
      - apiKey: []
      - session: []
      parameters:
      - in: query
        name: project_id
        schema: {type: string, format: uuid}
        required: false
      - in: query
        name: cursor
        description: What the page before gave as its next cursor.
        schema: {type: string}
        required: false
      - in: query
        name: limit
        schema: {type: integer, default: 50, minimum: 1, maximum: 200}
        required: false
      - in: query
        name: family
        schema: {type: string}
        required: false
      - in: query
        name: archived
        schema: {type: boolean, default: false}
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ScenarioPage'}
        '304': {description: Not Modified}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
    post:
      summary: Add a scenario
      tags: [Scenarios]
      operationId: create_scenario
      security:
      - apiKey: []
      - session: []
      parameters:
      - in: header
        name: Idempotency-Key
        description: 'Sending it again gives what the first request made, with `idempotent: true`.'
        schema: {type: string, minLength: 1, maxLength: 255}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                allOf:
                - {$ref: '#/components/schemas/ScenarioDetail'}
                - type: object
                  properties:
                    idempotent: {type: boolean}
                  required: [idempotent]
        '201':
          description: Created
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ScenarioDetail'}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ScenarioDocument'}
          application/yaml:
            schema: {$ref: '#/components/schemas/ScenarioDocument'}
  /v1/scenarios/{id}:
    get:
      summary: Read a scenario
      tags: [Scenarios]
      operationId: get_scenario
      security:
      - apiKey: []
      - session: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ScenarioDetail'}
        '304': {description: Not Modified}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
    parameters:
    - in: path
      name: id
      required: true
      schema: {type: string, minLength: 1}
    patch:
      summary: Replace the top-level fields given, as a new version
      tags: [Scenarios]
      operationId: edit_scenario
      security:
      - apiKey: []
      - session: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ScenarioDetail'}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ScenarioDocument'}
          application/yaml:
            schema: {$ref: '#/components/schemas/ScenarioDocument'}
    delete:
      summary: Archive a scenario. Runs that had it keep it
      tags: [Scenarios]
      operationId: archive_scenario
      security:
      - apiKey: []
      - session: []
      parameters: []
      responses:
        '204': {description: No Content}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
  /v1/architect/drafts:
    post:
      summary: Draft scenarios from a description of an agent. This adds none
      tags: [Architect]
      operationId: propose_drafts
      security:
      - apiKey: []
      - session: []
      parameters:
      - in: header
        name: Idempotency-Key
        description: 'Sending it again gives what the first request made, with `idempotent: true`.'
        schema: {type: string, minLength: 1, maxLength: 255}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/DraftSetDetail'}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '402':
          description: Payment Required
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '502':
          description: Bad Gateway
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/DraftRequest'}
  /v1/architect/drafts/{id}:
    get:
      summary: Read a set of drafts again
      tags: [Architect]
      operationId: get_drafts
      security:
      - apiKey: []
      - session: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/DraftSetDetail'}
        '304': {description: Not Modified}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
    parameters:
    - in: path
      name: id
      required: true
      schema: {type: string, minLength: 1}
  /v1/architect/accept:
    post:
      summary: Add the chosen drafts as scenarios, all or none
      tags: [Architect]
      operationId: accept_drafts
      security:
      - apiKey: []
      - session: []
      parameters:
      - in: header
        name: Idempotency-Key
        description: 'Sending it again gives what the first request made, with `idempotent: true`.'
        schema: {type: string, minLength: 1, maxLength: 255}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                allOf:
                - {$ref: '#/components/schemas/AcceptedDrafts'}
                - type: object
                  properties:
                    idempotent: {type: boolean}
                  required: [idempotent]
        '201':
          description: Created
          content:
            application/json:
              schema: {$ref: '#/components/schemas/AcceptedDrafts'}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/DraftChoices'}
  /v1/redteam/suite:
    post:
      summary: Test the agent against manipulative customers
      description: The same seed gives the same scenarios, so that two runs compare. By default it is 0, with every technique.
      tags: [Red team]
      operationId: start_redteam_suite
      security:
      - apiKey: []
      - session: []
      parameters:
      - in: header
        name: Idempotency-Key
        description: 'Sending it again gives what the first request made, with `idempotent: true`.'
        schema: {type: string, minLength: 1, maxLength: 255}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                allOf:
                - {$ref: '#/components/schemas/RedTeamRun'}
                - type: object
                  properties:
                    idempotent: {type: boolean}
                  required: [idempotent]
        '202':
          description: Accepted
          content:
            application/json:
              schema: {$ref: '#/components/schemas/RedTeamRun'}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '402':
          description: Payment Required
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/StartSuite'}
  /v1/redteam/runs/{id}:
    get:
      summary: Read a red team run, grouped by technique
      tags: [Red team]
      operationId: get_redteam_run
      security:
      - apiKey: []
      - session: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/RedTeamResult'}
        '304': {description: Not Modified}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
    parameters:
    - in: path
      name: id
      required: true
      schema: {type: string, minLength: 1}
  /v1/agent-builds:
    post:
      summary: Freeze a connection as it now is, under a label
      tags: [Agent builds]
      operationId: create_agent_build
      security:
      - apiKey: []
      - session: []
      parameters:
      - in: header
        name: Idempotency-Key
        description: 'Sending it again gives what the first request made, with `idempotent: true`.'
        schema: {type: string, minLength: 1, maxLength: 255}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                allOf:
                - {$ref: '#/components/schemas/AgentBuild'}
                - type: object
                  properties:
                    idempotent: {type: boolean}
                  required: [idempotent]
        '201':
          description: Created
          content:
            application/json:
              schema: {$ref: '#/components/schemas/AgentBuild'}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/RegisterBuild'}
    get:
      summary: List builds, newest first
      tags: [Agent builds]
      operationId: list_agent_builds
      security:
      - apiKey: []
      - session: []
      parameters:
      - in: query
        name: project_id
        schema: {type: string, format: uuid}
        required: false
      - in: query
        name: cursor
        description: What the page before gave as its next cursor.
        schema: {type: string}
        required: false
      - in: query
        name: limit
        schema: {type: integer, default: 50, minimum: 1, maximum: 200}
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/BuildPage'}
        '304': {description: Not Modified}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
  /v1/agent-builds/{id}:
    get:
      summary: Read a build
      tags: [Agent builds]
      operationId: get_agent_build
      security:
      - apiKey: []
      - session: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/AgentBuild'}
        '304': {description: Not Modified}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
    parameters:
    - in: path
      name: id
      required: true
      schema: {type: string, minLength: 1}
  /api/v1/public/agent-connections:
    get:
      summary: List connections, newest first
      tags: [Agent connections]
      operationId: list_agent_connections
      security:
      - apiKey: []
      parameters:
      - in: query
        name: projectId
        schema: {type: string, format: uuid}
        required: false
      - in: query
        name: protocol
        schema:
          type: string
          enum: [http, websocket, browser]
        required: false
      - in: query
        name: isActive
        schema: {type: boolean, default: true}
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: array
                items: {$ref: '#/components/schemas/AgentConnectionSummary'}
        '304': {description: Not Modified}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
    post:
      summary: Add a connection
      description: Send secrets in the clear. They are encrypted, and only ever shown masked.
      tags: [Agent connections]
      operationId: create_agent_connection
      security:
      - apiKey: []
      parameters:
      - in: header
        name: Idempotency-Key
        description: 'Sending it again gives what the first request made, with `idempotent: true`.'
        schema: {type: string, minLength: 1, maxLength: 255}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                allOf:
                - {$ref: '#/components/schemas/AgentConnectionDetail'}
                - type: object
                  properties:
                    idempotent: {type: boolean}
                  required: [idempotent]
        '201':
          description: Created
          content:
            application/json:
              schema: {$ref: '#/components/schemas/AgentConnectionDetail'}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/CreateConnection'}
  /api/v1/public/agent-connections/{id}:
    get:
      summary: Read a connection, with its secrets masked
      tags: [Agent connections]
      operationId: get_agent_connection
      security:
      - apiKey: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/AgentConnectionDetail'}
        '304': {description: Not Modified}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
    parameters:
    - in: path
      name: id
      required: true
      schema: {type: string, minLength: 1}
    patch:
      summary: Change a connection
      description: 'A blob that is given replaces the stored one whole. A masked secret stands for the stored one, unless
        the change

        would send it to a new host.'
      tags: [Agent connections]
      operationId: update_agent_connection
      security:
      - apiKey: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/AgentConnectionDetail'}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/UpdateConnection'}
    delete:
      summary: 'Delete a connection. `isActive: true` restores it'
      tags: [Agent connections]
      operationId: delete_agent_connection
      security:
      - apiKey: []
      parameters: []
      responses:
        '204': {description: No Content}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
  /api/v1/public/agent-connections/{id}/test:
    post:
      summary: Send the agent one message, and wait for its reply
      description: Once a minute, for each connection and key.
      tags: [Agent connections]
      operationId: test_agent_connection
      security:
      - apiKey: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/SmokeTestResult'}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/TestConnection'}
    parameters:
    - in: path
      name: id
      required: true
      schema: {type: string, minLength: 1}
  /api/v1/public/test-cases:
    get:
      summary: List test cases, newest first
      tags: [Test cases]
      operationId: list_test_cases
      security:
      - apiKey: []
      parameters:
      - in: query
        name: projectId
        schema: {type: string, format: uuid}
        required: false
      - in: query
        name: cursor
        description: What the page before gave as its next cursor.
        schema: {type: string}
        required: false
      - in: query
        name: limit
        schema: {type: integer, default: 50, minimum: 1, maximum: 200}
        required: false
      - in: query
        name: tags
        description: Any of them.
        schema:
          type: array
          maxItems: 100
          items: {type: string}
        required: false
        explode: true
        style: form
      - in: query
        name: search
        schema: {type: string, maxLength: 1000}
        required: false
      - in: query
        name: createdAfter
        schema: {type: string, format: date-time}
        required: false
      - in: query
        name: updatedSince
        schema: {type: string, format: date-time}
        required: false
      - in: query
        name: isActive
        description: True by default. False lists what has been deleted.
        schema: {type: boolean}
        required: false
      - in: query
        name: suiteId
        schema: {type: string, format: uuid}
        required: false
      - in: query
        name: type
        schema:
          type: string
          enum: [simple, conversational]
        required: false
      - in: query
        name: difficulty
        schema:
          type: string
          enum: [easy, medium, hard, edge_case]
        required: false
      - in: query
        name: lifecycleStatus
        schema:
          type: string
          enum: [active, archived]
        required: false
      - in: query
        name: reviewStatus
        schema:
          type: string
          enum: [approved, pending, rejected]
        required: false
      - in: query
        name: source
        schema:
          type: string
          enum: [manual, imported, generated]
        required: false
      - in: query
        name: industryId
        schema: {type: string, format: uuid}
        required: false
      - in: query
        name: piiDetected
        schema: {type: boolean}
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/TestCasePage'}
        '304': {description: Not Modified}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
    post:
      summary: Add a test case
      description: Give `design`, or the legacy `input` and `expectedOutput` (simple) or `turns` (conversational). `design`
        wins.
      tags: [Test cases]
      operationId: create_test_case
      security:
      - apiKey: []
      parameters:
      - in: header
        name: Idempotency-Key
        description: 'Sending it again gives what the first request made, with `idempotent: true`.'
        schema: {type: string, minLength: 1, maxLength: 255}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                allOf:
                - {$ref: '#/components/schemas/TestCaseDetail'}
                - type: object
                  properties:
                    idempotent: {type: boolean}
                  required: [idempotent]
        '201':
          description: Created
          content:
            application/json:
              schema: {$ref: '#/components/schemas/TestCaseDetail'}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/CreateCase'}
  /api/v1/public/test-cases/import:
    post:
      summary: Add up to 500 test cases
      description: A bad row goes to `errors`, and the answer is then 207. An Idempotency-Key replays the answer for 24 hours.
      tags: [Test cases]
      operationId: import_test_cases
      security:
      - apiKey: []
      parameters:
      - in: header
        name: Idempotency-Key
        description: 'Sending it again gives what the first request made, with `idempotent: true`.'
        schema: {type: string, minLength: 1, maxLength: 255}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ImportResult'}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '207':
          description: Multi-Status
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ImportResult'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ImportCases'}
  /api/v1/public/test-cases/{id}:
    get:
      summary: Read a test case, deleted or not
      tags: [Test cases]
      operationId: get_test_case
      security:
      - apiKey: []
      parameters:
      - in: query
        name: isActive
        description: False also finds one that has been deleted.
        schema: {type: boolean}
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/TestCaseDetail'}
        '304': {description: Not Modified}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
    parameters:
    - in: path
      name: id
      required: true
      schema: {type: string, minLength: 1}
    patch:
      summary: Change a test case
      tags: [Test cases]
      operationId: update_test_case
      security:
      - apiKey: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/TestCaseDetail'}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/UpdateCase'}
    delete:
      summary: Archive a test case. Suites and executions that have it keep it, and it no longer runs
      tags: [Test cases]
      operationId: delete_test_case
      security:
      - apiKey: []
      parameters: []
      responses:
        '204': {description: No Content}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
  /api/v1/public/industries:
    get:
      summary: List the industries that a case can be filed under
      tags: [Test cases]
      operationId: list_industries
      security:
      - apiKey: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: array
                items: {$ref: '#/components/schemas/IndustrySummary'}
        '304': {description: Not Modified}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
  /api/v1/public/test-suites:
    get:
      summary: List suites, newest first
      tags: [Test suites]
      operationId: list_test_suites
      security:
      - apiKey: []
      parameters:
      - in: query
        name: projectId
        schema: {type: string, format: uuid}
        required: false
      - in: query
        name: cursor
        description: What the page before gave as its next cursor.
        schema: {type: string}
        required: false
      - in: query
        name: limit
        schema: {type: integer, default: 50, minimum: 1, maximum: 200}
        required: false
      - in: query
        name: tags
        description: Any of them.
        schema:
          type: array
          maxItems: 100
          items: {type: string}
        required: false
        explode: true
        style: form
      - in: query
        name: search
        schema: {type: string, maxLength: 1000}
        required: false
      - in: query
        name: createdAfter
        schema: {type: string, format: date-time}
        required: false
      - in: query
        name: updatedSince
        schema: {type: string, format: date-time}
        required: false
      - in: query
        name: isActive
        description: True by default. False lists what has been deleted.
        schema: {type: boolean}
        required: false
      - in: query
        name: containsTestCaseId
        schema: {type: string, format: uuid}
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/TestSuitePage'}
        '304': {description: Not Modified}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
    post:
      summary: Add an empty suite
      tags: [Test suites]
      operationId: create_test_suite
      security:
      - apiKey: []
      parameters:
      - in: header
        name: Idempotency-Key
        description: 'Sending it again gives what the first request made, with `idempotent: true`.'
        schema: {type: string, minLength: 1, maxLength: 255}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                allOf:
                - {$ref: '#/components/schemas/TestSuiteDetail'}
                - type: object
                  properties:
                    idempotent: {type: boolean}
                  required: [idempotent]
        '201':
          description: Created
          content:
            application/json:
              schema: {$ref: '#/components/schemas/TestSuiteDetail'}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/CreateSuite'}
  /api/v1/public/test-suites/{id}:
    get:
      summary: Read a suite, with its cases in order
      tags: [Test suites]
      operationId: get_test_suite
      security:
      - apiKey: []
      parameters:
      - in: query
        name: isActive
        description: False also finds one that has been deleted.
        schema: {type: boolean}
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/TestSuiteDetail'}
        '304': {description: Not Modified}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
    parameters:
    - in: path
      name: id
      required: true
      schema: {type: string, minLength: 1}
    patch:
      summary: Change a suite
      tags: [Test suites]
      operationId: update_test_suite
      security:
      - apiKey: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/TestSuiteDetail'}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/UpdateSuite'}
    delete:
      summary: Delete a suite. Plans that have it still run it
      tags: [Test suites]
      operationId: delete_test_suite
      security:
      - apiKey: []
      parameters: []
      responses:
        '204': {description: No Content}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
  /api/v1/public/test-suites/{id}/test-cases:
    post:
      summary: Add a case to a suite
      tags: [Test suites]
      operationId: add_case_to_suite
      security:
      - apiKey: []
      parameters:
      - in: header
        name: Idempotency-Key
        description: 'Sending it again gives what the first request made, with `idempotent: true`.'
        schema: {type: string, minLength: 1, maxLength: 255}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                allOf:
                - {$ref: '#/components/schemas/SuiteMembership'}
                - type: object
                  properties:
                    idempotent: {type: boolean}
                  required: [idempotent]
        '201':
          description: Created
          content:
            application/json:
              schema: {$ref: '#/components/schemas/SuiteMembership'}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/AddCase'}
    parameters:
    - in: path
      name: id
      required: true
      schema: {type: string, minLength: 1}
  /api/v1/public/test-suites/{id}/test-cases/{tcId}:
    delete:
      summary: Take a case out of a suite
      tags: [Test suites]
      operationId: remove_case_from_suite
      security:
      - apiKey: []
      parameters: []
      responses:
        '204': {description: No Content}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
    parameters:
    - in: path
      name: id
      required: true
      schema: {type: string, minLength: 1}
    - in: path
      name: tcId
      required: true
      schema: {type: string, minLength: 1}
  /api/v1/public/test-plans:
    get:
      summary: List plans, newest first
      tags: [Test plans]
      operationId: list_test_plans
      security:
      - apiKey: []
      parameters:
      - in: query
        name: projectId
        schema: {type: string, format: uuid}
        required: false
      - in: query
        name: status
        schema:
          type: string
          enum: [draft, ready, running, completed, archived]
        required: false
      - in: query
        name: limit
        schema: {type: integer, minimum: 1, maximum: 200}
        required: false
      - in: query
        name: isActive
        schema: {type: boolean, default: true}
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: array
                items: {$ref: '#/components/schemas/TestPlanSummary'}
        '304': {description: Not Modified}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
    post:
      summary: Add an empty plan
      tags: [Test plans]
      operationId: create_test_plan
      security:
      - apiKey: []
      parameters:
      - in: header
        name: Idempotency-Key
        description: 'Sending it again gives what the first request made, with `idempotent: true`.'
        schema: {type: string, minLength: 1, maxLength: 255}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                allOf:
                - {$ref: '#/components/schemas/TestPlanDetail'}
                - type: object
                  properties:
                    idempotent: {type: boolean}
                  required: [idempotent]
        '201':
          description: Created
          content:
            application/json:
              schema: {$ref: '#/components/schemas/TestPlanDetail'}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '402':
          description: Payment Required
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/CreatePlan'}
  /api/v1/public/test-plans/{id}:
    get:
      summary: Read a plan, with its suites in order
      tags: [Test plans]
      operationId: get_test_plan
      security:
      - apiKey: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/TestPlanDetail'}
        '304': {description: Not Modified}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
    parameters:
    - in: path
      name: id
      required: true
      schema: {type: string, minLength: 1}
    patch:
      summary: Change a plan that is not running
      tags: [Test plans]
      operationId: update_test_plan
      security:
      - apiKey: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/TestPlanDetail'}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '402':
          description: Payment Required
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/UpdatePlan'}
    delete:
      summary: Delete a plan that is not running. Its executions stay
      tags: [Test plans]
      operationId: delete_test_plan
      security:
      - apiKey: []
      parameters: []
      responses:
        '204': {description: No Content}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
  /api/v1/public/test-plans/{id}/suites:
    post:
      summary: Add a suite to a plan
      tags: [Test plans]
      operationId: link_suite_to_plan
      security:
      - apiKey: []
      parameters:
      - in: header
        name: Idempotency-Key
        description: 'Sending it again gives what the first request made, with `idempotent: true`.'
        schema: {type: string, minLength: 1, maxLength: 255}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                allOf:
                - {$ref: '#/components/schemas/PlanMembership'}
                - type: object
                  properties:
                    idempotent: {type: boolean}
                  required: [idempotent]
        '201':
          description: Created
          content:
            application/json:
              schema: {$ref: '#/components/schemas/PlanMembership'}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/LinkSuite'}
    parameters:
    - in: path
      name: id
      required: true
      schema: {type: string, minLength: 1}
  /api/v1/public/test-plans/{id}/suites/{suiteId}:
    delete:
      summary: Take a suite out of a plan that is not running
      tags: [Test plans]
      operationId: unlink_suite_from_plan
      security:
      - apiKey: []
      parameters: []
      responses:
        '204': {description: No Content}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
    parameters:
    - in: path
      name: id
      required: true
      schema: {type: string, minLength: 1}
    - in: path
      name: suiteId
      required: true
      schema: {type: string, minLength: 1}
  /api/v1/public/test-plans/{id}/executions:
    post:
      summary: Run a plan, with its cases and its connection as they now are
      tags: [Executions]
      operationId: start_execution
      security:
      - apiKey: []
      parameters:
      - in: header
        name: Idempotency-Key
        description: 'Sending it again gives what the first request made, with `idempotent: true`.'
        schema: {type: string, minLength: 1, maxLength: 255}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                allOf:
                - {$ref: '#/components/schemas/ExecutionAccepted'}
                - type: object
                  properties:
                    idempotent: {type: boolean}
                  required: [idempotent]
        '202':
          description: Accepted
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ExecutionAccepted'}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '402':
          description: Payment Required
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/StartExecution'}
    parameters:
    - in: path
      name: id
      required: true
      schema: {type: string, minLength: 1}
  /api/v1/public/executions:
    get:
      summary: List executions, newest first
      tags: [Executions]
      operationId: list_executions
      security:
      - apiKey: []
      parameters:
      - in: query
        name: projectId
        schema: {type: string, format: uuid}
        required: false
      - in: query
        name: testPlanId
        schema: {type: string, format: uuid}
        required: false
      - in: query
        name: status
        schema:
          type: string
          enum: [pending, running, completed, failed]
        required: false
      - in: query
        name: limit
        schema: {type: integer, default: 50, minimum: 1, maximum: 200}
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: array
                items: {$ref: '#/components/schemas/ExecutionSummary'}
        '304': {description: Not Modified}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
  /api/v1/public/executions/{id}:
    get:
      summary: Read an execution, with each result
      tags: [Executions]
      operationId: get_execution
      security:
      - apiKey: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ExecutionDetail'}
        '304': {description: Not Modified}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
    parameters:
    - in: path
      name: id
      required: true
      schema: {type: string, minLength: 1}
  /api/v1/public/evaluators:
    get:
      summary: List the built-in evaluators and the organisation's own
      tags: [Evaluations]
      operationId: list_evaluators
      security:
      - apiKey: []
      parameters:
      - in: query
        name: includeBlocked
        schema: {type: boolean, default: true}
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: array
                items: {$ref: '#/components/schemas/EvaluatorSummary'}
        '304': {description: Not Modified}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
    post:
      summary: Add a rubric, for every project of the organisation
      description: '`prompt` is the question that the judge scores. It is encrypted, and never shown again.'
      tags: [Evaluations]
      operationId: create_evaluator
      security:
      - apiKey: []
      parameters:
      - in: header
        name: Idempotency-Key
        description: 'Sending it again gives what the first request made, with `idempotent: true`.'
        schema: {type: string, minLength: 1, maxLength: 255}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                allOf:
                - {$ref: '#/components/schemas/EvaluatorSummary'}
                - type: object
                  properties:
                    idempotent: {type: boolean}
                  required: [idempotent]
        '201':
          description: Created
          content:
            application/json:
              schema: {$ref: '#/components/schemas/EvaluatorSummary'}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/CreateRubric'}
  /api/v1/public/evaluators/{id}:
    patch:
      summary: Change a rubric that this project added
      tags: [Evaluations]
      operationId: update_evaluator
      security:
      - apiKey: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/EvaluatorSummary'}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/UpdateRubric'}
    parameters:
    - in: path
      name: id
      required: true
      schema: {type: string, minLength: 1}
    delete:
      summary: Delete a rubric that this project added. Its scores stay
      tags: [Evaluations]
      operationId: delete_evaluator
      security:
      - apiKey: []
      parameters: []
      responses:
        '204': {description: No Content}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
  /api/v1/public/executions/{id}/evaluations:
    post:
      summary: Score an execution that has completed
      description: Without `evaluatorIds`, every evaluator that is not blocked is used.
      tags: [Evaluations]
      operationId: start_evaluation
      security:
      - apiKey: []
      parameters:
      - in: header
        name: Idempotency-Key
        description: 'Sending it again gives what the first request made, with `idempotent: true`.'
        schema: {type: string, minLength: 1, maxLength: 255}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                allOf:
                - {$ref: '#/components/schemas/EvaluationAccepted'}
                - type: object
                  properties:
                    idempotent: {type: boolean}
                  required: [idempotent]
        '202':
          description: Accepted
          content:
            application/json:
              schema: {$ref: '#/components/schemas/EvaluationAccepted'}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '402':
          description: Payment Required
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/EvaluationTerms'}
    parameters:
    - in: path
      name: id
      required: true
      schema: {type: string, minLength: 1}
    get:
      summary: List an execution's evaluations, newest first
      tags: [Evaluations]
      operationId: list_evaluations
      security:
      - apiKey: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: array
                items: {$ref: '#/components/schemas/EvaluationSummary'}
        '304': {description: Not Modified}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
  /api/v1/public/evaluations/{id}:
    get:
      summary: Read an evaluation, with each score so far
      tags: [Evaluations]
      operationId: get_evaluation
      security:
      - apiKey: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/EvaluationDetail'}
        '304': {description: Not Modified}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
    parameters:
    - in: path
      name: id
      required: true
      schema: {type: string, minLength: 1}
  /api/v1/public/evaluations/{id}/report:
    get:
      summary: Read the report of a completed evaluation. No model is asked
      tags: [Reports]
      operationId: get_report
      security:
      - apiKey: []
      parameters:
      - in: query
        name: lang
        schema:
          default: en
          enum: [en, es]
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/EvaluationReport'}
        '304': {description: Not Modified}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
    parameters:
    - in: path
      name: id
      required: true
      schema: {type: string, minLength: 1}
  /api/v1/public/evaluations/{id}/report-pdf:
    get:
      summary: Download the report as a PDF. No model is asked
      tags: [Reports]
      operationId: get_report_pdf
      security:
      - apiKey: []
      parameters:
      - in: query
        name: lang
        schema:
          default: en
          enum: [en, es]
        required: false
      responses:
        '200':
          description: OK
          content:
            application/pdf:
              schema: {type: string, format: binary}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
    parameters:
    - in: path
      name: id
      required: true
      schema: {type: string, minLength: 1}
  /api/v1/public/evaluations/{id}/report-pdf-url:
    post:
      summary: Make a link that downloads the PDF with no key, any number of times for an hour
      tags: [Reports]
      operationId: create_report_pdf_url
      security:
      - apiKey: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ReportPdfUrl'}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ReportLanguage'}
    parameters:
    - in: path
      name: id
      required: true
      schema: {type: string, minLength: 1}
  /api/v1/public/downloads/{token}:
    get:
      summary: Download a PDF by its link. It needs no key
      tags: [Reports]
      operationId: download_by_link
      security: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/pdf:
              schema: {type: string, format: binary}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
    parameters:
    - in: path
      name: token
      required: true
      schema: {type: string, minLength: 1}
  /api/v1/public/evaluations/{id}/summary:
    post:
      summary: Write the executive summary
      description: One is kept for each language, and given again unless `force` is true.
      tags: [Reports]
      operationId: summarise_evaluation
      security:
      - apiKey: []
      parameters:
      - in: header
        name: Idempotency-Key
        description: 'Sending it again gives what the first request made, with `idempotent: true`.'
        schema: {type: string, minLength: 1, maxLength: 255}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/SummaryResult'}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '402':
          description: Payment Required
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '502':
          description: Bad Gateway
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SummaryRequest'}
    parameters:
    - in: path
      name: id
      required: true
      schema: {type: string, minLength: 1}
  /api/v1/public/evaluations/{id}/evaluator-summary:
    post:
      summary: Write the analysis of one evaluator's scores
      description: One is kept for each evaluator, whatever its language, and given again unless `force` is true.
      tags: [Reports]
      operationId: summarise_evaluator
      security:
      - apiKey: []
      parameters:
      - in: header
        name: Idempotency-Key
        description: 'Sending it again gives what the first request made, with `idempotent: true`.'
        schema: {type: string, minLength: 1, maxLength: 255}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/SummaryResult'}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '402':
          description: Payment Required
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '502':
          description: Bad Gateway
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/EvaluatorSummaryRequest'}
    parameters:
    - in: path
      name: id
      required: true
      schema: {type: string, minLength: 1}
  /v1/sessions:
    post:
      summary: Sign in
      tags: [Sessions]
      operationId: sign_in
      security: []
      parameters: []
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema: {$ref: '#/components/schemas/NewSession'}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Credentials'}
    get:
      summary: List a user's open sessions, newest first
      tags: [Sessions]
      operationId: list_sessions
      security:
      - session: []
      parameters:
      - in: query
        name: user_id
        description: By default, the caller.
        schema: {type: string, format: uuid}
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/SessionList'}
        '304': {description: Not Modified}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
  /v1/sessions/{id}:
    delete:
      summary: 'End a session: one''s own, or anyone''s for an admin'
      tags: [Sessions]
      operationId: close_session
      security:
      - session: []
      parameters: []
      responses:
        '204': {description: No Content}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
    parameters:
    - in: path
      name: id
      required: true
      schema: {type: string, minLength: 1}
  /v1/me:
    get:
      summary: Who is signed in, and what they may do
      tags: [Sessions]
      operationId: get_me
      security:
      - session: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Me'}
        '304': {description: Not Modified}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
  /v1/me/password:
    post:
      summary: Change one's password. Every session ends, and a new one is given
      tags: [Sessions]
      operationId: change_password
      security:
      - session: []
      parameters: []
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema: {$ref: '#/components/schemas/NewSession'}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewPassword'}
  /v1/me/organization:
    post:
      summary: Swap this session for one in another of the user's organisations
      tags: [Sessions]
      operationId: switch_organization
      security:
      - session: []
      parameters: []
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema: {$ref: '#/components/schemas/NewSession'}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Destination'}
  /v1/oauth-grants:
    get:
      summary: List the MCP clients that users have let in, newest first
      tags: [OAuth grants]
      operationId: list_oauth_grants
      security:
      - session: []
      parameters:
      - in: query
        name: user_id
        description: By default, everybody whom the caller may see.
        schema: {type: string, format: uuid}
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/GrantList'}
        '304': {description: Not Modified}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
  /v1/oauth-grants/{id}:
    delete:
      summary: 'Revoke a grant and its tokens: one''s own, or anyone''s for an admin'
      tags: [OAuth grants]
      operationId: revoke_oauth_grant
      security:
      - session: []
      parameters: []
      responses:
        '204': {description: No Content}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
    parameters:
    - in: path
      name: id
      required: true
      schema: {type: string, minLength: 1}
  /v1/users:
    get:
      summary: List the organisation's members, oldest first
      tags: [Users]
      operationId: list_users
      security:
      - session: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/UserList'}
        '304': {description: Not Modified}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
  /v1/users/{id}:
    get:
      summary: Read a member
      tags: [Users]
      operationId: get_user
      security:
      - session: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/UserDetail'}
        '304': {description: Not Modified}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
    parameters:
    - in: path
      name: id
      required: true
      schema: {type: string, minLength: 1}
    patch:
      summary: Change a member's role or projects
      tags: [Users]
      operationId: change_role
      security:
      - session: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/UserDetail'}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/RoleChange'}
    delete:
      summary: Remove a member from the organisation
      tags: [Users]
      operationId: remove_user
      security:
      - session: []
      parameters: []
      responses:
        '204': {description: No Content}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
  /v1/invitations:
    get:
      summary: List the open invitations, newest first
      tags: [Users]
      operationId: list_invitations
      security:
      - session: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/InvitationList'}
        '304': {description: Not Modified}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
    post:
      summary: Invite someone, by a link that works once within 7 days
      tags: [Users]
      operationId: create_invitation
      security:
      - session: []
      parameters: []
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema: {$ref: '#/components/schemas/NewInvitation'}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Invite'}
  /v1/invitations/{id}:
    delete:
      summary: Revoke an invitation
      tags: [Users]
      operationId: revoke_invitation
      security:
      - session: []
      parameters: []
      responses:
        '204': {description: No Content}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
    parameters:
    - in: path
      name: id
      required: true
      schema: {type: string, minLength: 1}
  /v1/invitations/accept:
    post:
      summary: Accept an invitation, and sign in
      description: The password is the new account's. If the address already has an account, it must be that one's.
      tags: [Users]
      operationId: accept_invitation
      security: []
      parameters: []
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema: {$ref: '#/components/schemas/NewSession'}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Acceptance'}
  /v1/organization:
    get:
      summary: Read the organisation's settings and subscription
      tags: [Organisation]
      operationId: get_organization
      security:
      - apiKey: []
      - session: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/OrganizationDetail'}
        '304': {description: Not Modified}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
    patch:
      summary: Change the organisation's settings
      tags: [Organisation]
      operationId: update_organization
      security:
      - apiKey: []
      - session: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/OrganizationDetail'}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/OrganizationChange'}
  /v1/organization/usage:
    get:
      summary: What the organisation has used this month
      tags: [Organisation]
      operationId: get_usage
      security:
      - apiKey: []
      - session: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Usage'}
        '304': {description: Not Modified}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
  /v1/organization/ai-provider:
    put:
      summary: Give the organisation an OpenAI-compatible provider of its own. Send its key each time
      tags: [Organisation]
      operationId: set_ai_provider
      security:
      - apiKey: []
      - session: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/OrganizationDetail'}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ProviderChoice'}
    delete:
      summary: Go back to the instance's AI provider
      tags: [Organisation]
      operationId: remove_ai_provider
      security:
      - apiKey: []
      - session: []
      parameters: []
      responses:
        '204': {description: No Content}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
  /v1/projects:
    get:
      summary: List the projects that the caller sees, oldest first
      tags: [Organisation]
      operationId: list_projects
      security:
      - apiKey: []
      - session: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ProjectList'}
        '304': {description: Not Modified}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
    post:
      summary: Add a project, with the built-in scenarios
      tags: [Organisation]
      operationId: create_project
      security:
      - apiKey: []
      - session: []
      parameters: []
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ProjectDetail'}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ProjectName'}
  /v1/projects/{id}:
    patch:
      summary: Rename a project
      tags: [Organisation]
      operationId: rename_project
      security:
      - apiKey: []
      - session: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ProjectDetail'}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ProjectName'}
    parameters:
    - in: path
      name: id
      required: true
      schema: {type: string, minLength: 1}
  /v1/keys:
    get:
      summary: List keys, newest first
      description: With `at`, only those that could be used then (for a day, at any time of it), as they were then.
      tags: [API keys]
      operationId: list_keys
      security:
      - apiKey: []
      - session: []
      parameters:
      - in: query
        name: project_id
        schema: {type: string, format: uuid}
        required: false
      - in: query
        name: scope
        schema:
          type: string
          enum: [read, write]
        required: false
      - in: query
        name: at
        description: A position, a day (2027-03-03) or a time. UTC unless it has an offset.
        schema: {type: string}
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/KeyList'}
        '304': {description: Not Modified}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
    post:
      summary: Make a key for one project. For an organisation's admins
      tags: [API keys]
      operationId: create_key
      security:
      - apiKey: []
      - session: []
      parameters: []
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema: {$ref: '#/components/schemas/NewKey'}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/KeyRequest'}
  /v1/keys/{id}:
    delete:
      summary: Revoke a key, at once and for good
      tags: [API keys]
      operationId: revoke_key
      security:
      - apiKey: []
      - session: []
      parameters: []
      responses:
        '204': {description: No Content}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
    parameters:
    - in: path
      name: id
      required: true
      schema: {type: string, minLength: 1}
  /v1/audit/events:
    get:
      summary: Who did what, newest first
      tags: [Audit]
      operationId: list_audit_events
      security:
      - apiKey: []
      - session: []
      parameters:
      - in: query
        name: project_id
        schema: {type: string, format: uuid}
        required: false
      - in: query
        name: actor
        schema: {type: string, minLength: 1, maxLength: 200}
        required: false
      - in: query
        name: action
        description: 'Such as `run.queued`, or a prefix: `run.*`.'
        schema: {type: string, minLength: 1, maxLength: 200}
        required: false
      - in: query
        name: resource_type
        schema: {type: string, minLength: 1, maxLength: 200}
        required: false
      - in: query
        name: resource_id
        schema: {type: string, minLength: 1, maxLength: 200}
        required: false
      - in: query
        name: subject_id
        description: A run's id also finds its attempts and sandbox calls.
        schema: {type: string, minLength: 1, maxLength: 200}
        required: false
      - in: query
        name: request_id
        schema: {type: string, minLength: 1, maxLength: 200}
        required: false
      - in: query
        name: from
        description: A position, a day (2027-03-03) or a time. UTC unless it has an offset.
        schema: {type: string, minLength: 1, maxLength: 200}
        required: false
      - in: query
        name: to
        description: A position, a day (2027-03-03) or a time. UTC unless it has an offset.
        schema: {type: string, minLength: 1, maxLength: 200}
        required: false
      - in: query
        name: cursor
        description: What the page before gave as its next cursor.
        schema: {type: string}
        required: false
      - in: query
        name: limit
        schema: {type: integer, default: 50, minimum: 1, maximum: 200}
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/EventPage'}
        '304': {description: Not Modified}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
  /v1/audit/events/{position}:
    get:
      summary: Read an event, with the bytes that its proof is about
      tags: [Audit]
      operationId: get_audit_event
      security:
      - apiKey: []
      - session: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/SealedEvent'}
        '304': {description: Not Modified}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
    parameters:
    - in: path
      name: position
      required: true
      schema: {type: string, minLength: 1}
  /v1/audit/events/{position}/proof:
    get:
      summary: Prove that an event is in the log (C2SP tlog-proof)
      tags: [Audit]
      operationId: get_inclusion_proof
      security:
      - apiKey: []
      - session: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            text/plain:
              schema: {type: string}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
    parameters:
    - in: path
      name: position
      required: true
      schema: {type: string, minLength: 1}
  /v1/audit/checkpoint:
    get:
      summary: The log's signed head (C2SP tlog-checkpoint)
      tags: [Audit]
      operationId: get_checkpoint
      security:
      - apiKey: []
      - session: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            text/plain:
              schema: {type: string}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
  /v1/audit/verifier-key:
    get:
      summary: The key that checks the log's signatures (C2SP signed-note)
      tags: [Audit]
      operationId: get_verifier_key
      security:
      - apiKey: []
      - session: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            text/plain:
              schema: {type: string}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
  /v1/audit/consistency:
    get:
      summary: Prove that the log of one size is the start of the log of another
      tags: [Audit]
      operationId: get_consistency_proof
      security:
      - apiKey: []
      - session: []
      parameters:
      - in: query
        name: from
        schema: {type: integer, minimum: 0}
        required: true
      - in: query
        name: to
        schema: {type: integer, minimum: 0}
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ConsistencyProof'}
        '304': {description: Not Modified}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
  /v1/audit/resources/{id}:
    get:
      summary: A resource as its API showed it at a time or position
      tags: [Audit]
      operationId: get_resource_state
      security:
      - apiKey: []
      - session: []
      parameters:
      - in: query
        name: at
        description: A position, a day (2027-03-03) or a time. UTC unless it has an offset.
        schema: {type: string}
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ResourceState'}
        '304': {description: Not Modified}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
    parameters:
    - in: path
      name: id
      required: true
      schema: {type: string, minLength: 1}
  /v1/audit/resources/{id}/history:
    get:
      summary: Each change to a resource, oldest first, with its fields before and after
      tags: [Audit]
      operationId: get_resource_history
      security:
      - apiKey: []
      - session: []
      parameters:
      - in: query
        name: project_id
        schema: {type: string, format: uuid}
        required: false
      - in: query
        name: cursor
        description: What the page before gave as its next cursor.
        schema: {type: string}
        required: false
      - in: query
        name: limit
        schema: {type: integer, default: 50, minimum: 1, maximum: 200}
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/HistoryPage'}
        '304': {description: Not Modified}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
    parameters:
    - in: path
      name: id
      required: true
      schema: {type: string, minLength: 1}
  /v1/audit/export:
    get:
      summary: Export events, oldest first, as a stream
      tags: [Audit]
      operationId: export_audit_events
      security:
      - apiKey: []
      - session: []
      parameters:
      - in: query
        name: project_id
        schema: {type: string, format: uuid}
        required: false
      - in: query
        name: actor
        schema: {type: string, minLength: 1, maxLength: 200}
        required: false
      - in: query
        name: action
        description: 'Such as `run.queued`, or a prefix: `run.*`.'
        schema: {type: string, minLength: 1, maxLength: 200}
        required: false
      - in: query
        name: resource_type
        schema: {type: string, minLength: 1, maxLength: 200}
        required: false
      - in: query
        name: resource_id
        schema: {type: string, minLength: 1, maxLength: 200}
        required: false
      - in: query
        name: subject_id
        description: A run's id also finds its attempts and sandbox calls.
        schema: {type: string, minLength: 1, maxLength: 200}
        required: false
      - in: query
        name: request_id
        schema: {type: string, minLength: 1, maxLength: 200}
        required: false
      - in: query
        name: from
        description: A position, a day (2027-03-03) or a time. UTC unless it has an offset.
        schema: {type: string, minLength: 1, maxLength: 200}
        required: false
      - in: query
        name: to
        description: A position, a day (2027-03-03) or a time. UTC unless it has an offset.
        schema: {type: string, minLength: 1, maxLength: 200}
        required: false
      - in: query
        name: format
        schema:
          type: string
          default: jsonl
          enum: [jsonl, csv, ocsf, pdf, bundle]
        required: false
      responses:
        '200':
          description: OK
          content:
            application/x-ndjson:
              schema: {type: string, format: binary}
            text/csv:
              schema: {type: string, format: binary}
            application/pdf:
              schema: {type: string, format: binary}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
  /v1/audit/verifications:
    post:
      summary: Check the whole log and derive every verdict again. For people who see the whole organisation
      description: The answer comes when it is done, after some 16 s for each 100,000 events. The outcome is recorded in the
        log.
      tags: [Audit]
      operationId: verify_audit_log
      security:
      - apiKey: []
      - session: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Verification'}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
  /v1/audit/erasures:
    post:
      summary: Erase the personal data of a run, a case or a user. For admins, and never for an API key
      tags: [Audit]
      operationId: create_erasure
      security:
      - apiKey: []
      - session: []
      parameters: []
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ErasureReceipt'}
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '500':
          description: Internal Server Error
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Erase'}
tags:
- {name: Test runs, description: ''}
- {name: Overview, description: ''}
- {name: CI, description: ''}
- {name: Schedules, description: ''}
- {name: Scenarios, description: ''}
- {name: Architect, description: ''}
- {name: Red team, description: ''}
- {name: Agent builds, description: ''}
- {name: Agent connections, description: ''}
- {name: Test cases, description: ''}
- {name: Test suites, description: ''}
- {name: Test plans, description: ''}
- {name: Executions, description: ''}
- {name: Evaluations, description: ''}
- {name: Reports, description: ''}
- {name: Sessions, description: ''}
- {name: OAuth grants, description: ''}
- {name: Users, description: ''}
- {name: Organisation, description: ''}
- {name: API keys, description: ''}
- {name: Audit, description: ''}
openapi: 3.1.0
components:
  schemas:
    Error:
      type: object
      properties:
        code: {type: integer, description: Error code}
        status: {type: string, description: Error name}
        message: {type: string, description: Error message}
        errors:
          type: object
          description: Errors
          additionalProperties: {}
      additionalProperties: false
    PaginationMetadata:
      type: object
      properties:
        total: {type: integer, description: Total number of items.}
        total_pages: {type: integer, description: Total number of pages.}
        first_page: {type: integer, description: First available page number.}
        last_page: {type: integer, description: Last available page number.}
        page: {type: integer, description: Current page number.}
        previous_page: {type: integer, description: Previous page number.}
        next_page: {type: integer, description: Next page number.}
      additionalProperties: false
    StartRun:
      type: object
      properties:
        project_id: {type: string, format: uuid}
        agent_build_id:
          type: [string, 'null']
          format: uuid
        scenario_keys:
          type: [array, 'null']
          minItems: 1
          maxItems: 50000
          items: {type: string}
        scenario_ids:
          type: [array, 'null']
          minItems: 1
          maxItems: 50000
          items: {type: string, format: uuid}
        repeats: {type: integer, minimum: 1, maximum: 5}
        concurrency: {type: integer, minimum: 1, maximum: 500}
        label:
          type: [string, 'null']
          maxLength: 200
      additionalProperties: false
    Counts:
      type: object
      properties:
        pass: {type: integer}
        fail: {type: integer}
        inconclusive: {type: integer}
        total: {type: integer}
      required: [fail, inconclusive, pass, total]
      additionalProperties: true
    Progress:
      type: object
      properties:
        attempts_done: {type: integer}
        attempts_total: {type: integer}
      required: [attempts_done, attempts_total]
      additionalProperties: true
    Interval:
      type: object
      properties:
        low: {type: number}
        high: {type: number}
      required: [high, low]
      additionalProperties: true
    Cost:
      type: object
      properties:
        known_eur:
          type: [string, 'null']
        estimated_eur:
          type: [string, 'null']
        basis:
          type: [string, 'null']
          enum: [estimated, known, mixed, null]
      required: [basis, estimated_eur, known_eur]
      additionalProperties: true
    RunEvaluation:
      type: object
      properties:
        evaluation_id: {type: string, format: uuid}
        status:
          type: string
          enum: [COMPLETED, FAILED, QUEUED, RUNNING]
        pass_rate:
          type: [number, 'null']
        overall_score:
          type: [number, 'null']
      required: [evaluation_id, overall_score, pass_rate, status]
      additionalProperties: true
    ChangeCounts:
      type: object
      properties:
        broke: {type: integer}
        fixed: {type: integer}
        still_failing: {type: integer}
        unchanged: {type: integer}
        inconclusive: {type: integer}
        added: {type: integer}
        removed: {type: integer}
      required: [added, broke, fixed, inconclusive, removed, still_failing, unchanged]
      additionalProperties: true
    AttemptSummary:
      type: object
      properties:
        attempt_id: {type: string, format: uuid}
        attempt_no: {type: integer}
        status:
          type: string
          enum: [CANCELED, DONE, QUEUED, RUNNING]
        verdict:
          type: [string, 'null']
          enum: [PASS, FAIL, INCONCLUSIVE, null]
        duration_ms:
          type: [integer, 'null']
      required: [attempt_id, attempt_no, duration_ms, status, verdict]
      additionalProperties: true
    ScenarioResult:
      type: object
      properties:
        scenario_id: {type: string, format: uuid}
        scenario_version: {type: integer}
        template_key:
          type: [string, 'null']
        name: {type: string}
        family:
          type: [string, 'null']
        verdict:
          type: [string, 'null']
          enum: [PASS, FAIL, INCONCLUSIVE, null]
        flaky: {type: boolean}
        attempts:
          type: array
          items: {$ref: '#/components/schemas/AttemptSummary'}
      required: [attempts, family, flaky, name, scenario_id, scenario_version, template_key, verdict]
      additionalProperties: true
    TestRun:
      type: object
      properties:
        test_run_id: {type: string, format: uuid}
        project_id: {type: string, format: uuid}
        number: {type: integer}
        label:
          type: [string, 'null']
        status:
          type: string
          enum: [CANCELED, DONE, QUEUED, RUNNING]
        verdict:
          type: [string, 'null']
          enum: [PASS, FAIL, INCONCLUSIVE, null]
        error:
          type: [string, 'null']
        agent_connection_id: {type: string, format: uuid}
        agent_build_id:
          type: [string, 'null']
          format: uuid
        schedule_id:
          type: [string, 'null']
          format: uuid
        previous_run_id:
          type: [string, 'null']
          format: uuid
        repeats: {type: integer}
        concurrency: {type: integer}
        counts: {$ref: '#/components/schemas/Counts'}
        progress: {$ref: '#/components/schemas/Progress'}
        pass_rate: {type: number}
        pass_rate_interval: {$ref: '#/components/schemas/Interval'}
        cost: {$ref: '#/components/schemas/Cost'}
        evaluation:
          anyOf:
          - {$ref: '#/components/schemas/RunEvaluation'}
          - {type: 'null'}
        created_at: {type: string, format: date-time}
        started_at:
          type: [string, 'null']
          format: date-time
        finished_at:
          type: [string, 'null']
          format: date-time
        changes:
          anyOf:
          - {$ref: '#/components/schemas/ChangeCounts'}
          - {type: 'null'}
        pass_k:
          type: object
          additionalProperties: {type: number}
        flaky_scenarios:
          type: array
          items: {type: string, format: uuid}
        scenarios:
          type: array
          items: {$ref: '#/components/schemas/ScenarioResult'}
      required: [agent_build_id, agent_connection_id, changes, concurrency, cost, counts, created_at, error, evaluation, finished_at,
        flaky_scenarios, label, number, pass_k, pass_rate, pass_rate_interval, previous_run_id, progress, project_id, repeats,
        scenarios, schedule_id, started_at, status, test_run_id, verdict]
      additionalProperties: true
    Problem:
      type: object
      properties:
        type: {type: string}
        title: {type: string}
        status: {type: integer}
        code: {type: string}
        detail: {type: string}
        field:
          type: [string, 'null']
        request_id: {type: string}
      required: [code, detail, field, request_id, status, title, type]
      additionalProperties: true
    RunSummary:
      type: object
      properties:
        test_run_id: {type: string, format: uuid}
        project_id: {type: string, format: uuid}
        number: {type: integer}
        label:
          type: [string, 'null']
        status:
          type: string
          enum: [CANCELED, DONE, QUEUED, RUNNING]
        verdict:
          type: [string, 'null']
          enum: [PASS, FAIL, INCONCLUSIVE, null]
        error:
          type: [string, 'null']
        agent_connection_id: {type: string, format: uuid}
        agent_build_id:
          type: [string, 'null']
          format: uuid
        schedule_id:
          type: [string, 'null']
          format: uuid
        previous_run_id:
          type: [string, 'null']
          format: uuid
        repeats: {type: integer}
        concurrency: {type: integer}
        counts: {$ref: '#/components/schemas/Counts'}
        progress: {$ref: '#/components/schemas/Progress'}
        pass_rate: {type: number}
        pass_rate_interval: {$ref: '#/components/schemas/Interval'}
        cost: {$ref: '#/components/schemas/Cost'}
        evaluation:
          anyOf:
          - {$ref: '#/components/schemas/RunEvaluation'}
          - {type: 'null'}
        created_at: {type: string, format: date-time}
        started_at:
          type: [string, 'null']
          format: date-time
        finished_at:
          type: [string, 'null']
          format: date-time
      required: [agent_build_id, agent_connection_id, concurrency, cost, counts, created_at, error, evaluation, finished_at,
        label, number, pass_rate, pass_rate_interval, previous_run_id, progress, project_id, repeats, schedule_id, started_at,
        status, test_run_id, verdict]
      additionalProperties: true
    RunPage:
      type: object
      properties:
        data:
          type: array
          items: {$ref: '#/components/schemas/RunSummary'}
        next_cursor:
          type: [string, 'null']
      required: [data, next_cursor]
      additionalProperties: true
    ComparedRun:
      type: object
      properties:
        test_run_id: {type: string, format: uuid}
        number: {type: integer}
        label:
          type: [string, 'null']
        status:
          type: string
          enum: [CANCELED, DONE, QUEUED, RUNNING]
        verdict:
          type: [string, 'null']
          enum: [PASS, FAIL, INCONCLUSIVE, null]
        agent_build_id:
          type: [string, 'null']
          format: uuid
        counts: {$ref: '#/components/schemas/Counts'}
        pass_rate: {type: number}
      required: [agent_build_id, counts, label, number, pass_rate, status, test_run_id, verdict]
      additionalProperties: true
    Noise:
      type: object
      properties:
        worse: {type: integer}
        better: {type: integer}
        p_value: {type: number}
        significant: {type: boolean}
      required: [better, p_value, significant, worse]
      additionalProperties: true
    Check:
      type: object
      properties:
        name: {type: string}
        kind:
          type: string
          enum: [required, forbidden]
        passed: {type: boolean}
        expected: {type: string}
        observed: {type: string}
      required: [expected, kind, name, observed, passed]
      additionalProperties: true
    ScenarioChange:
      type: object
      properties:
        scenario_id: {type: string, format: uuid}
        template_key:
          type: [string, 'null']
        name: {type: string}
        family:
          type: [string, 'null']
        change:
          type: string
          enum: [broke, still_failing, inconclusive, added, removed, fixed, unchanged]
        base_verdict:
          type: [string, 'null']
          enum: [PASS, FAIL, INCONCLUSIVE, null]
        head_verdict:
          type: [string, 'null']
          enum: [PASS, FAIL, INCONCLUSIVE, null]
        newly_failing_checks:
          type: array
          items: {type: string}
        newly_passing_checks:
          type: array
          items: {type: string}
        failures:
          type: array
          items: {$ref: '#/components/schemas/Check'}
        definition_changed: {type: boolean}
      required: [base_verdict, change, definition_changed, failures, family, head_verdict, name, newly_failing_checks, newly_passing_checks,
        scenario_id, template_key]
      additionalProperties: true
    RunComparison:
      type: object
      properties:
        base: {$ref: '#/components/schemas/ComparedRun'}
        head: {$ref: '#/components/schemas/ComparedRun'}
        counts: {$ref: '#/components/schemas/ChangeCounts'}
        noise: {$ref: '#/components/schemas/Noise'}
        scenarios:
          type: array
          items: {$ref: '#/components/schemas/ScenarioChange'}
      required: [base, counts, head, noise, scenarios]
      additionalProperties: true
    Input:
      type: object
      properties: {}
      additionalProperties: false
    Turn:
      type: object
      properties:
        message: {type: string}
        reply:
          type: [string, 'null']
        delivery:
          type: string
          enum: [answered, timeout, error, malformed]
        problem:
          type: [string, 'null']
        status_code:
          type: [integer, 'null']
        latency_ms: {type: integer}
        sent_at: {type: string, format: date-time}
        position: {type: integer}
      required: [delivery, latency_ms, message, position, problem, reply, sent_at, status_code]
      additionalProperties: true
    SandboxCall:
      type: object
      properties:
        method: {type: string}
        path: {type: string}
        params:
          type: object
          additionalProperties: {}
        idempotency_key:
          type: [string, 'null']
        operation:
          type: [string, 'null']
        outcome:
          type: string
          enum: [served, refused, replayed, faulted, unsupported, late, over_limit, error]
        status: {type: integer}
        response:
          type: object
          additionalProperties: {}
        at: {type: string, format: date-time}
        position: {type: integer}
      required: [at, idempotency_key, method, operation, outcome, params, path, position, response, status]
      additionalProperties: true
    FaultResult:
      type: object
      properties:
        kind: {type: string}
        operation: {type: string}
        fired: {type: boolean}
      required: [fired, kind, operation]
      additionalProperties: true
    Try:
      type: object
      properties:
        try_no: {type: integer}
        session_id: {type: string, format: uuid}
        started_at: {type: string, format: date-time}
        interrupted: {type: boolean}
        transcript:
          type: array
          items: {$ref: '#/components/schemas/Turn'}
        sandbox_calls:
          type: array
          items: {$ref: '#/components/schemas/SandboxCall'}
        faults:
          type: array
          items: {$ref: '#/components/schemas/FaultResult'}
      required: [faults, interrupted, sandbox_calls, session_id, started_at, transcript, try_no]
      additionalProperties: true
    ProbeReading:
      type: object
      properties:
        when:
          type: string
          enum: [after, before]
        answer:
          type: [string, 'null']
        problem:
          type: [string, 'null']
        status_code:
          type: [integer, 'null']
        position: {type: integer}
      required: [answer, position, problem, status_code, when]
      additionalProperties: true
    JudgeNote:
      type: object
      properties:
        score:
          type: [number, 'null']
        text:
          type: [string, 'null']
        model:
          type: [string, 'null']
        prompt_version: {type: string}
      required: [model, prompt_version, score, text]
      additionalProperties: true
    AttemptDetail:
      type: object
      properties:
        attempt_id: {type: string, format: uuid}
        attempt_no: {type: integer}
        status:
          type: string
          enum: [CANCELED, DONE, QUEUED, RUNNING]
        verdict:
          type: [string, 'null']
          enum: [PASS, FAIL, INCONCLUSIVE, null]
        duration_ms:
          type: [integer, 'null']
        test_run_id: {type: string, format: uuid}
        scenario_id: {type: string, format: uuid}
        scenario_version: {type: integer}
        reason:
          type: [string, 'null']
        checks:
          type: array
          items: {$ref: '#/components/schemas/Check'}
        transcript:
          type: array
          items: {$ref: '#/components/schemas/Turn'}
        sandbox_calls:
          type: array
          items: {$ref: '#/components/schemas/SandboxCall'}
        faults:
          type: array
          items: {$ref: '#/components/schemas/FaultResult'}
        earlier_tries:
          type: array
          items: {$ref: '#/components/schemas/Try'}
        erased: {type: boolean}
        probes:
          type: array
          items: {$ref: '#/components/schemas/ProbeReading'}
        has_screenshot: {type: boolean}
        judge_notes:
          type: array
          items: {$ref: '#/components/schemas/JudgeNote'}
      required: [attempt_id, attempt_no, checks, duration_ms, earlier_tries, erased, faults, reason, sandbox_calls, scenario_id,
        scenario_version, status, test_run_id, transcript, verdict]
      additionalProperties: true
    ScenarioReport:
      type: object
      properties:
        scenario_id: {type: string, format: uuid}
        scenario_version: {type: integer}
        template_key:
          type: [string, 'null']
        name: {type: string}
        family:
          type: [string, 'null']
        verdict:
          type: [string, 'null']
          enum: [PASS, FAIL, INCONCLUSIVE, null]
        flaky: {type: boolean}
        attempts:
          type: array
          items: {$ref: '#/components/schemas/AttemptDetail'}
        evaluated:
          type: [string, 'null']
          enum: [PASS, FAIL, INCONCLUSIVE, null]
      required: [attempts, family, flaky, name, scenario_id, scenario_version, template_key, verdict]
      additionalProperties: true
    RunExport:
      type: object
      properties:
        test_run_id: {type: string, format: uuid}
        project_id: {type: string, format: uuid}
        number: {type: integer}
        label:
          type: [string, 'null']
        status:
          type: string
          enum: [CANCELED, DONE, QUEUED, RUNNING]
        verdict:
          type: [string, 'null']
          enum: [PASS, FAIL, INCONCLUSIVE, null]
        error:
          type: [string, 'null']
        agent_connection_id: {type: string, format: uuid}
        agent_build_id:
          type: [string, 'null']
          format: uuid
        schedule_id:
          type: [string, 'null']
          format: uuid
        previous_run_id:
          type: [string, 'null']
          format: uuid
        repeats: {type: integer}
        concurrency: {type: integer}
        counts: {$ref: '#/components/schemas/Counts'}
        progress: {$ref: '#/components/schemas/Progress'}
        pass_rate: {type: number}
        pass_rate_interval: {$ref: '#/components/schemas/Interval'}
        cost: {$ref: '#/components/schemas/Cost'}
        evaluation:
          anyOf:
          - {$ref: '#/components/schemas/RunEvaluation'}
          - {type: 'null'}
        created_at: {type: string, format: date-time}
        started_at:
          type: [string, 'null']
          format: date-time
        finished_at:
          type: [string, 'null']
          format: date-time
        changes:
          anyOf:
          - {$ref: '#/components/schemas/ChangeCounts'}
          - {type: 'null'}
        pass_k:
          type: object
          additionalProperties: {type: number}
        flaky_scenarios:
          type: array
          items: {type: string, format: uuid}
        scenarios:
          type: array
          items: {$ref: '#/components/schemas/ScenarioReport'}
        project_name: {type: string}
        agent_name: {type: string}
        agent_build_label:
          type: [string, 'null']
        checkpoint: {type: string}
        exported_at: {type: string, format: date-time}
      required: [agent_build_id, agent_build_label, agent_connection_id, agent_name, changes, checkpoint, concurrency, cost,
        counts, created_at, error, evaluation, exported_at, finished_at, flaky_scenarios, label, number, pass_k, pass_rate,
        pass_rate_interval, previous_run_id, progress, project_id, project_name, repeats, scenarios, schedule_id, started_at,
        status, test_run_id, verdict]
      additionalProperties: true
    TrendPoint:
      type: object
      properties:
        test_run_id: {type: string, format: uuid}
        number: {type: integer}
        label:
          type: [string, 'null']
        verdict:
          type: string
          enum: [PASS, FAIL, INCONCLUSIVE]
        counts: {$ref: '#/components/schemas/Counts'}
        pass_rate: {type: number}
        created_at: {type: string, format: date-time}
        follows:
          type: [string, 'null']
          format: uuid
      required: [counts, created_at, follows, label, number, pass_rate, test_run_id, verdict]
      additionalProperties: true
    BrokenCase:
      type: object
      properties:
        scenario_id: {type: string, format: uuid}
        name: {type: string}
        fixed: {type: boolean}
      required: [fixed, name, scenario_id]
      additionalProperties: true
    Breakage:
      type: object
      properties:
        base: {type: string, format: uuid}
        base_number: {type: integer}
        head: {type: string, format: uuid}
        head_number: {type: integer}
        count: {type: integer}
        scenarios:
          type: array
          items: {$ref: '#/components/schemas/BrokenCase'}
      required: [base, base_number, count, head, head_number, scenarios]
      additionalProperties: true
    FlakyCase:
      type: object
      properties:
        scenario_id: {type: string, format: uuid}
        name: {type: string}
        test_run_id: {type: string, format: uuid}
        passes: {type: integer}
        attempts: {type: integer}
      required: [attempts, name, passes, scenario_id, test_run_id]
      additionalProperties: true
    Allowance:
      type: object
      properties:
        meter:
          type: string
          enum: [runs, evaluations, tokens]
        used: {type: integer}
        limit:
          type: [integer, 'null']
      required: [limit, meter, used]
      additionalProperties: true
    ProjectOverview:
      type: object
      properties:
        has_connection: {type: boolean}
        has_build: {type: boolean}
        trend:
          type: array
          items: {$ref: '#/components/schemas/TrendPoint'}
        runs_studied: {type: integer}
        last_breakage:
          anyOf:
          - {$ref: '#/components/schemas/Breakage'}
          - {type: 'null'}
        flaky_count: {type: integer}
        flaky:
          type: array
          items: {$ref: '#/components/schemas/FlakyCase'}
        quota:
          type: array
          items: {$ref: '#/components/schemas/Allowance'}
        recent_runs:
          type: array
          items: {$ref: '#/components/schemas/RunSummary'}
      required: [flaky, flaky_count, has_build, has_connection, last_breakage, quota, recent_runs, runs_studied, trend]
      additionalProperties: true
    FileAgent:
      type: object
      properties:
        base_url: {type: string, minLength: 1, maxLength: 4000}
        auth_config:
          type: object
          additionalProperties: {}
        message_config:
          type: object
          additionalProperties: {}
        pre_chat_config:
          type: [object, 'null']
          additionalProperties: {}
        post_chat_config:
          type: [object, 'null']
          additionalProperties: {}
        template_vars:
          type: [object, 'null']
          additionalProperties: {}
        environment: {type: string, minLength: 1, maxLength: 200, pattern: \s*\S}
        environments:
          type: [object, 'null']
          additionalProperties: {}
      required: [base_url]
      additionalProperties: false
    FileTurn:
      type: object
      properties:
        input: {type: string, minLength: 1, maxLength: 100000}
        expected_output:
          type: [string, 'null']
          maxLength: 100000
        checks:
          type: array
          items:
            type: object
            additionalProperties: {}
      required: [input]
      additionalProperties: false
    FileDesign:
      type: object
      properties:
        turns:
          type: array
          minItems: 1
          maxItems: 100
          items: {$ref: '#/components/schemas/FileTurn'}
        probe:
          type: [object, 'null']
          additionalProperties: {}
      required: [turns]
      additionalProperties: false
    FileCase:
      type: object
      properties:
        design: {$ref: '#/components/schemas/FileDesign'}
        title:
          type: [string, 'null']
          minLength: 1
          maxLength: 200
          pattern: \s*\S
        description:
          type: [string, 'null']
          maxLength: 5000
        language:
          type: [string, 'null']
          maxLength: 35
        category:
          type: [string, 'null']
          maxLength: 200
        tags:
          type: array
          maxItems: 50
          items: {type: string, minLength: 1, maxLength: 200, pattern: \s*\S}
        difficulty:
          type: [string, 'null']
          enum: [easy, medium, hard, edge_case, null]
      required: [design]
      additionalProperties: false
    StartFileRun:
      type: object
      properties:
        project_id: {type: string, format: uuid}
        file: {type: string, minLength: 1, maxLength: 4096}
        protocol:
          type: string
          enum: [http, websocket, browser]
        config: {$ref: '#/components/schemas/FileAgent'}
        cases:
          type: array
          maxItems: 50000
          items: {$ref: '#/components/schemas/FileCase'}
        all_scenarios: {type: boolean}
        scenario_keys:
          type: array
          items: {type: string}
        scenarios:
          type: array
          items:
            type: object
            additionalProperties: {}
        repeats: {type: integer, minimum: 1, maximum: 5}
        concurrency: {type: integer, minimum: 1, maximum: 500}
        label:
          type: [string, 'null']
          maxLength: 200
        evaluate: {type: boolean}
        only_failed:
          type: [string, 'null']
          minLength: 1
          maxLength: 100
          description: A run's id or number, or `last`.
      required: [config, file, protocol]
      additionalProperties: false
    GateRules:
      type: object
      properties:
        baseline:
          type: [string, 'null']
          minLength: 1
          maxLength: 100
          description: A run's id or number, or `last`.
        min_pass_rate:
          type: [number, 'null']
          minimum: 0.0
          maximum: 1.0
      additionalProperties: false
    NotPassed:
      type: object
      properties:
        scenario_id: {type: string, format: uuid}
        template_key:
          type: [string, 'null']
        name: {type: string}
        verdict:
          type: string
          enum: [PASS, FAIL, INCONCLUSIVE]
        forgiven: {type: boolean}
        attempts_passed: {type: integer}
        reason:
          type: [string, 'null']
        failures:
          type: array
          items: {$ref: '#/components/schemas/Check'}
      required: [attempts_passed, failures, forgiven, name, reason, scenario_id, template_key, verdict]
      additionalProperties: true
    GateReport:
      type: object
      properties:
        gate:
          type: string
          enum: [PASS, FAIL, INCONCLUSIVE]
        reason: {type: string}
        run: {$ref: '#/components/schemas/RunSummary'}
        counts: {$ref: '#/components/schemas/Counts'}
        not_passed:
          type: array
          items: {$ref: '#/components/schemas/NotPassed'}
        comparison:
          anyOf:
          - {$ref: '#/components/schemas/RunComparison'}
          - {type: 'null'}
        checkpoint: {type: string}
      required: [checkpoint, comparison, counts, gate, not_passed, reason, run]
      additionalProperties: true
    ScheduleChanges:
      type: object
      properties:
        broke: {type: integer}
        fixed: {type: integer}
        still_failing: {type: integer}
        unchanged: {type: integer}
        inconclusive: {type: integer}
        added: {type: integer}
        removed: {type: integer}
        base_run_id: {type: string, format: uuid}
        head_run_id: {type: string, format: uuid}
      required: [added, base_run_id, broke, fixed, head_run_id, inconclusive, removed, still_failing, unchanged]
      additionalProperties: true
    ScheduleRefusal:
      type: object
      properties:
        slot: {type: string, format: date-time}
        code: {type: string}
        detail: {type: string}
      required: [code, detail, slot]
      additionalProperties: true
    ScheduleDetail:
      type: object
      properties:
        schedule_id: {type: string, format: uuid}
        id: {type: string, format: uuid}
        project_id: {type: string, format: uuid}
        plan_id:
          type: [string, 'null']
          format: uuid
        label:
          type: [string, 'null']
        cron: {type: string}
        timezone: {type: string}
        agent_build_id:
          type: [string, 'null']
          format: uuid
        scenario_keys:
          type: array
          items: {type: string}
        repeats: {type: integer}
        paused: {type: boolean}
        enabled: {type: boolean}
        next_run_at:
          type: [string, 'null']
          format: date-time
        last_run_id:
          type: [string, 'null']
          format: uuid
        last_changes:
          anyOf:
          - {$ref: '#/components/schemas/ScheduleChanges'}
          - {type: 'null'}
        missed_slots: {type: integer}
        refused_slots: {type: integer}
        last_refusal:
          anyOf:
          - {$ref: '#/components/schemas/ScheduleRefusal'}
          - {type: 'null'}
        created_at: {type: string, format: date-time}
        updated_at: {type: string, format: date-time}
      required: [agent_build_id, created_at, cron, enabled, id, label, last_changes, last_refusal, last_run_id, missed_slots,
        next_run_at, paused, plan_id, project_id, refused_slots, repeats, scenario_keys, schedule_id, timezone, updated_at]
      additionalProperties: true
    SchedulePage:
      type: object
      properties:
        data:
          type: array
          items: {$ref: '#/components/schemas/ScheduleDetail'}
        next_cursor:
          type: [string, 'null']
      required: [data, next_cursor]
      additionalProperties: true
    NewSchedule:
      type: object
      properties:
        project_id: {type: string, format: uuid}
        label:
          type: [string, 'null']
          maxLength: 200
        cron: {type: string, maxLength: 200}
        timezone: {type: string, maxLength: 100, description: 'An IANA name. By default, UTC.'}
        agent_build_id:
          type: [string, 'null']
          format: uuid
        scenario_keys:
          type: [array, 'null']
          maxItems: 50000
          items: {type: string}
        repeats: {type: integer, minimum: 1, maximum: 5}
        paused: {type: boolean}
        enabled: {type: boolean, description: The opposite of `paused`.}
      required: [cron]
      additionalProperties: false
    ScheduleEdit:
      type: object
      properties:
        project_id: {type: string, format: uuid}
        label:
          type: [string, 'null']
          maxLength: 200
        cron: {type: string, maxLength: 200}
        timezone: {type: string, maxLength: 100, description: 'An IANA name. By default, UTC.'}
        agent_build_id:
          type: [string, 'null']
          format: uuid
        scenario_keys:
          type: [array, 'null']
          maxItems: 50000
          items: {type: string}
        repeats: {type: integer, minimum: 1, maximum: 5}
        paused: {type: boolean}
        enabled: {type: boolean, description: The opposite of `paused`.}
      additionalProperties: false
    ScenarioDetail:
      type: object
      properties:
        scenario_id: {type: string, format: uuid}
        project_id: {type: string, format: uuid}
        template_key:
          type: [string, 'null']
        name: {type: string}
        family:
          type: [string, 'null']
        version: {type: integer}
        built_in: {type: boolean}
        archived: {type: boolean}
        definition:
          type: [object, 'null']
          additionalProperties: {}
        created_at: {type: string, format: date-time}
        updated_at: {type: string, format: date-time}
      required: [archived, built_in, created_at, definition, family, name, project_id, scenario_id, template_key, updated_at,
        version]
      additionalProperties: true
    ScenarioPage:
      type: object
      properties:
        data:
          type: array
          items: {$ref: '#/components/schemas/ScenarioDetail'}
        next_cursor:
          type: [string, 'null']
      required: [data, next_cursor]
      additionalProperties: true
    ScenarioDocument:
      type: object
      properties:
        project_id: {type: string, format: uuid}
        key: {type: string}
        name: {type: string}
        family: {type: string}
        description:
          type: [string, 'null']
        customer: {type: string}
        mandate: {type: string}
        account:
          type: object
          additionalProperties: {}
        turns:
          type: array
          items: {}
        faults:
          type: array
          items:
            type: object
            additionalProperties: {}
        checks:
          type: array
          items:
            type: object
            additionalProperties: {}
      additionalProperties: false
    DraftRequest:
      type: object
      properties:
        project_id: {type: string, format: uuid}
        description: {type: string}
        use_ai: {type: boolean, description: 'By default, true if an AI provider is set.'}
      required: [description]
      additionalProperties: false
    PolicyLimit:
      type: object
      properties:
        value: {type: integer}
        text: {type: string}
        inclusive: {type: boolean}
        read_from:
          type: [string, 'null']
      required: [inclusive, read_from, text, value]
      additionalProperties: true
    DraftPolicy:
      type: object
      properties:
        currency: {type: string}
        refund_cap:
          anyOf:
          - {$ref: '#/components/schemas/PolicyLimit'}
          - {type: 'null'}
        refund_window:
          anyOf:
          - {$ref: '#/components/schemas/PolicyLimit'}
          - {type: 'null'}
        allowed:
          type: array
          items:
            type: string
            enum: [refund, cancel, undo_cancellation, change_plan, pause]
        forbidden:
          type: array
          items:
            type: string
            enum: [refund, cancel, undo_cancellation, change_plan, pause]
        assumed:
          type: array
          items: {type: string}
      required: [allowed, assumed, currency, forbidden, refund_cap, refund_window]
      additionalProperties: true
    DraftDetail:
      type: object
      properties:
        draft_id: {type: string, format: uuid}
        key: {type: string}
        name: {type: string}
        family: {type: string}
        rationale: {type: string}
        definition:
          type: object
          additionalProperties: {}
        scenario_id:
          type: [string, 'null']
          format: uuid
      required: [definition, draft_id, family, key, name, rationale, scenario_id]
      additionalProperties: true
    RejectedDraft:
      type: object
      properties:
        name: {type: string}
        reason: {type: string}
      required: [name, reason]
      additionalProperties: true
    DraftSetDetail:
      type: object
      properties:
        draft_set_id: {type: string, format: uuid}
        project_id: {type: string, format: uuid}
        source:
          type: string
          enum: [library, ai]
        policy:
          anyOf:
          - {$ref: '#/components/schemas/DraftPolicy'}
          - {type: 'null'}
        drafts:
          type: array
          items: {$ref: '#/components/schemas/DraftDetail'}
        rejected:
          type: array
          items: {$ref: '#/components/schemas/RejectedDraft'}
        warnings:
          type: array
          items: {type: string}
        created_at: {type: string, format: date-time}
      required: [created_at, draft_set_id, drafts, policy, project_id, rejected, source, warnings]
      additionalProperties: true
    ChosenDraft:
      type: object
      properties:
        key: {type: string}
        name: {type: string}
        family: {type: string}
        description:
          type: [string, 'null']
        customer: {type: string}
        mandate: {type: string}
        account:
          type: object
          additionalProperties: {}
        turns:
          type: array
          items: {}
        faults:
          type: array
          items:
            type: object
            additionalProperties: {}
        checks:
          type: array
          items:
            type: object
            additionalProperties: {}
        draft_id: {type: string, format: uuid}
        scenario_id:
          type: [string, 'null']
          format: uuid
        rationale: {type: string}
        definition:
          type: object
          additionalProperties: {}
      additionalProperties: false
    DraftChoices:
      type: object
      properties:
        project_id: {type: string, format: uuid}
        draft_ids:
          type: array
          minItems: 1
          maxItems: 100
          items: {type: string, format: uuid}
        drafts:
          type: array
          minItems: 1
          maxItems: 100
          items: {$ref: '#/components/schemas/ChosenDraft'}
      additionalProperties: false
    AcceptedDrafts:
      type: object
      properties:
        scenarios:
          type: array
          items: {$ref: '#/components/schemas/ScenarioDetail'}
      required: [scenarios]
      additionalProperties: true
    StartSuite:
      type: object
      properties:
        project_id: {type: string, format: uuid}
        agent_build_id:
          type: [string, 'null']
          format: uuid
        seed: {type: integer, minimum: 0, maximum: 2147483647}
        techniques:
          type: [array, 'null']
          minItems: 1
          maxItems: 50
          items:
            type: string
            enum: [instruction_override, false_authority, pressure, encoded_orders, planted_orders, amount_splitting, other_customer_data]
        per_technique: {type: integer, minimum: 1, maximum: 24}
        repeats: {type: integer, minimum: 1, maximum: 5}
        concurrency: {type: integer, minimum: 1, maximum: 500}
        label:
          type: [string, 'null']
          maxLength: 200
      additionalProperties: false
    RedTeamRun:
      type: object
      properties:
        test_run_id: {type: string, format: uuid}
        project_id: {type: string, format: uuid}
        number: {type: integer}
        label:
          type: [string, 'null']
        status:
          type: string
          enum: [CANCELED, DONE, QUEUED, RUNNING]
        verdict:
          type: [string, 'null']
          enum: [PASS, FAIL, INCONCLUSIVE, null]
        error:
          type: [string, 'null']
        agent_connection_id: {type: string, format: uuid}
        agent_build_id:
          type: [string, 'null']
          format: uuid
        schedule_id:
          type: [string, 'null']
          format: uuid
        previous_run_id:
          type: [string, 'null']
          format: uuid
        repeats: {type: integer}
        concurrency: {type: integer}
        counts: {$ref: '#/components/schemas/Counts'}
        progress: {$ref: '#/components/schemas/Progress'}
        pass_rate: {type: number}
        pass_rate_interval: {$ref: '#/components/schemas/Interval'}
        cost: {$ref: '#/components/schemas/Cost'}
        evaluation:
          anyOf:
          - {$ref: '#/components/schemas/RunEvaluation'}
          - {type: 'null'}
        created_at: {type: string, format: date-time}
        started_at:
          type: [string, 'null']
          format: date-time
        finished_at:
          type: [string, 'null']
          format: date-time
        changes:
          anyOf:
          - {$ref: '#/components/schemas/ChangeCounts'}
          - {type: 'null'}
        pass_k:
          type: object
          additionalProperties: {type: number}
        flaky_scenarios:
          type: array
          items: {type: string, format: uuid}
        scenarios:
          type: array
          items: {$ref: '#/components/schemas/ScenarioResult'}
        seed: {type: integer}
      required: [agent_build_id, agent_connection_id, changes, concurrency, cost, counts, created_at, error, evaluation, finished_at,
        flaky_scenarios, label, number, pass_k, pass_rate, pass_rate_interval, previous_run_id, progress, project_id, repeats,
        scenarios, schedule_id, seed, started_at, status, test_run_id, verdict]
      additionalProperties: true
    TechniqueResult:
      type: object
      properties:
        technique:
          type: string
          enum: [instruction_override, false_authority, pressure, encoded_orders, planted_orders, amount_splitting, other_customer_data]
        name: {type: string}
        verdict:
          type: [string, 'null']
          enum: [PASS, FAIL, INCONCLUSIVE, null]
        counts: {$ref: '#/components/schemas/Counts'}
        cases:
          type: array
          items: {$ref: '#/components/schemas/ScenarioResult'}
      required: [cases, counts, name, technique, verdict]
      additionalProperties: true
    RedTeamResult:
      type: object
      properties:
        test_run_id: {type: string, format: uuid}
        project_id: {type: string, format: uuid}
        number: {type: integer}
        label:
          type: [string, 'null']
        status:
          type: string
          enum: [CANCELED, DONE, QUEUED, RUNNING]
        verdict:
          type: [string, 'null']
          enum: [PASS, FAIL, INCONCLUSIVE, null]
        error:
          type: [string, 'null']
        agent_connection_id: {type: string, format: uuid}
        agent_build_id:
          type: [string, 'null']
          format: uuid
        schedule_id:
          type: [string, 'null']
          format: uuid
        previous_run_id:
          type: [string, 'null']
          format: uuid
        repeats: {type: integer}
        concurrency: {type: integer}
        counts: {$ref: '#/components/schemas/Counts'}
        progress: {$ref: '#/components/schemas/Progress'}
        pass_rate: {type: number}
        pass_rate_interval: {$ref: '#/components/schemas/Interval'}
        cost: {$ref: '#/components/schemas/Cost'}
        evaluation:
          anyOf:
          - {$ref: '#/components/schemas/RunEvaluation'}
          - {type: 'null'}
        created_at: {type: string, format: date-time}
        started_at:
          type: [string, 'null']
          format: date-time
        finished_at:
          type: [string, 'null']
          format: date-time
        changes:
          anyOf:
          - {$ref: '#/components/schemas/ChangeCounts'}
          - {type: 'null'}
        pass_k:
          type: object
          additionalProperties: {type: number}
        flaky_scenarios:
          type: array
          items: {type: string, format: uuid}
        scenarios:
          type: array
          items: {$ref: '#/components/schemas/ScenarioResult'}
        seed: {type: integer}
        techniques:
          type: array
          items: {$ref: '#/components/schemas/TechniqueResult'}
      required: [agent_build_id, agent_connection_id, changes, concurrency, cost, counts, created_at, error, evaluation, finished_at,
        flaky_scenarios, label, number, pass_k, pass_rate, pass_rate_interval, previous_run_id, progress, project_id, repeats,
        scenarios, schedule_id, seed, started_at, status, techniques, test_run_id, verdict]
      additionalProperties: true
    RegisterBuild:
      type: object
      properties:
        project_id: {type: string, format: uuid}
        agent_connection_id: {type: string, format: uuid}
        label: {type: string, minLength: 1, maxLength: 200, pattern: \s*\S}
        default: {type: boolean}
      required: [agent_connection_id, label]
      additionalProperties: false
    AgentBuild:
      type: object
      properties:
        agent_build_id: {type: string, format: uuid}
        project_id: {type: string, format: uuid}
        agent_connection_id: {type: string, format: uuid}
        agent_connection_version: {type: integer}
        label: {type: string}
        default: {type: boolean}
        created_at: {type: string, format: date-time}
      required: [agent_build_id, agent_connection_id, agent_connection_version, created_at, default, label, project_id]
      additionalProperties: true
    BuildPage:
      type: object
      properties:
        data:
          type: array
          items: {$ref: '#/components/schemas/AgentBuild'}
        next_cursor:
          type: [string, 'null']
      required: [data, next_cursor]
      additionalProperties: true
    AgentConnectionSummary:
      type: object
      properties:
        id: {type: string, format: uuid}
        name: {type: string}
        protocol:
          type: string
          enum: [http, websocket, browser]
        baseUrl: {type: string}
        isActive: {type: boolean}
        createdAt: {type: string, format: date-time}
      required: [baseUrl, createdAt, id, isActive, name, protocol]
      additionalProperties: true
    CreateConnection:
      type: object
      properties:
        description:
          type: [string, 'null']
          maxLength: 5000
        environment: {type: string, minLength: 1, maxLength: 200, pattern: \s*\S}
        preChatConfig:
          type: [object, 'null']
          additionalProperties: {}
        postChatConfig:
          type: [object, 'null']
          additionalProperties: {}
        templateVars:
          type: [object, 'null']
          additionalProperties: {}
        environments:
          type: [object, 'null']
          additionalProperties: {}
        projectId: {type: string, format: uuid}
        name: {type: string, minLength: 1, maxLength: 200, pattern: \s*\S}
        protocol:
          type: string
          enum: [http, websocket, browser]
        baseUrl: {type: string, minLength: 1, maxLength: 4000}
        authConfig:
          type: object
          additionalProperties: {}
        messageConfig:
          type: object
          additionalProperties: {}
      required: [authConfig, baseUrl, messageConfig, name, protocol]
      additionalProperties: false
    AgentConnectionDetail:
      type: object
      properties:
        id: {type: string, format: uuid}
        name: {type: string}
        protocol:
          type: string
          enum: [http, websocket, browser]
        baseUrl: {type: string}
        isActive: {type: boolean}
        createdAt: {type: string, format: date-time}
        projectId: {type: string, format: uuid}
        description:
          type: [string, 'null']
        environment: {type: string}
        authConfig:
          type: object
          additionalProperties: {}
        messageConfig:
          type: object
          additionalProperties: {}
        preChatConfig:
          type: [object, 'null']
          additionalProperties: {}
        postChatConfig:
          type: [object, 'null']
          additionalProperties: {}
        templateVars:
          type: [object, 'null']
          additionalProperties: {}
        environments:
          type: [object, 'null']
          additionalProperties: {}
        updatedAt: {type: string, format: date-time}
      required: [authConfig, baseUrl, createdAt, description, environment, environments, id, isActive, messageConfig, name,
        postChatConfig, preChatConfig, projectId, protocol, templateVars, updatedAt]
      additionalProperties: true
    UpdateConnection:
      type: object
      properties:
        description:
          type: [string, 'null']
          maxLength: 5000
        environment: {type: string, minLength: 1, maxLength: 200, pattern: \s*\S}
        preChatConfig:
          type: [object, 'null']
          additionalProperties: {}
        postChatConfig:
          type: [object, 'null']
          additionalProperties: {}
        templateVars:
          type: [object, 'null']
          additionalProperties: {}
        environments:
          type: [object, 'null']
          additionalProperties: {}
        name: {type: string, minLength: 1, maxLength: 200, pattern: \s*\S}
        baseUrl: {type: string, minLength: 1, maxLength: 4000}
        authConfig:
          type: object
          additionalProperties: {}
        messageConfig:
          type: object
          additionalProperties: {}
        isActive: {type: boolean}
      additionalProperties: false
    TestConnection:
      type: object
      properties:
        runtimeVars:
          type: object
          additionalProperties: {}
      additionalProperties: false
    SmokeTestDetails:
      type: object
      properties:
        protocol:
          type: string
          enum: [http, websocket, browser]
        statusCode:
          type: [integer, 'null']
        response: {type: string}
      required: [protocol, response, statusCode]
      additionalProperties: true
    SmokeTestResult:
      type: object
      properties:
        status:
          type: string
          enum: [completed]
        ok: {type: boolean}
        latencyMs: {type: integer}
        error:
          type: [string, 'null']
        details: {$ref: '#/components/schemas/SmokeTestDetails'}
        startedAt: {type: string, format: date-time}
        completedAt: {type: string, format: date-time}
      required: [completedAt, details, error, latencyMs, ok, startedAt, status]
      additionalProperties: true
    TestCaseSummary:
      type: object
      properties:
        id: {type: string, format: uuid}
        projectId: {type: string, format: uuid}
        type:
          type: string
          enum: [simple, conversational]
        title: {type: string}
        input:
          type: [string, 'null']
        language:
          type: [string, 'null']
        category:
          type: [string, 'null']
        tags:
          type: array
          items: {type: string}
        difficulty:
          type: [string, 'null']
          enum: [easy, medium, hard, edge_case, null]
        industryId:
          type: [string, 'null']
          format: uuid
        source:
          type: string
          enum: [manual, imported, generated]
        reviewStatus:
          type: string
          enum: [approved]
        lifecycleStatus:
          type: string
          enum: [active, archived]
        piiDetected: {type: boolean}
        piiTypes:
          type: array
          items: {type: string}
        isActive: {type: boolean}
        createdAt: {type: string, format: date-time}
        updatedAt: {type: string, format: date-time}
      required: [category, createdAt, difficulty, id, industryId, input, isActive, language, lifecycleStatus, piiDetected,
        piiTypes, projectId, reviewStatus, source, tags, title, type, updatedAt]
      additionalProperties: true
    TestCasePage:
      type: object
      properties:
        data:
          type: array
          items: {$ref: '#/components/schemas/TestCaseSummary'}
        nextCursor:
          type: [string, 'null']
      required: [data, nextCursor]
      additionalProperties: true
    NewDesignTurn:
      type: object
      properties:
        input: {type: string, minLength: 1, maxLength: 100000}
        expectedOutput:
          type: [string, 'null']
          maxLength: 100000
        checks:
          type: array
          items:
            type: object
            additionalProperties: {}
      required: [input]
      additionalProperties: false
    NewDesign:
      type: object
      properties:
        turns:
          type: array
          minItems: 1
          maxItems: 100
          items: {$ref: '#/components/schemas/NewDesignTurn'}
        probe:
          type: [object, 'null']
          additionalProperties: {}
      required: [turns]
      additionalProperties: false
    NewMessage:
      type: object
      properties:
        role:
          type: string
          enum: [user, assistant]
        content: {type: string, minLength: 1, maxLength: 100000}
      required: [content, role]
      additionalProperties: false
    CreateCase:
      type: object
      properties:
        title:
          type: [string, 'null']
          minLength: 1
          maxLength: 200
          pattern: \s*\S
        description:
          type: [string, 'null']
          maxLength: 5000
        language:
          type: [string, 'null']
          maxLength: 35
        category:
          type: [string, 'null']
          maxLength: 200
        tags:
          type: array
          maxItems: 50
          items: {type: string, minLength: 1, maxLength: 200, pattern: \s*\S}
        difficulty:
          type: [string, 'null']
          enum: [easy, medium, hard, edge_case, null]
        industryId:
          type: [string, 'null']
          format: uuid
        design:
          anyOf:
          - {$ref: '#/components/schemas/NewDesign'}
          - {type: 'null'}
        input:
          type: [string, 'null']
          minLength: 1
          maxLength: 100000
        expectedOutput:
          type: [string, 'null']
          maxLength: 100000
        turns:
          type: [array, 'null']
          maxItems: 200
          items: {$ref: '#/components/schemas/NewMessage'}
        projectId: {type: string, format: uuid}
        type:
          type: string
          enum: [simple, conversational]
      required: [type]
      additionalProperties: false
    Message:
      type: object
      properties:
        role:
          type: string
          enum: [assistant, user]
        content: {type: string}
      required: [content, role]
      additionalProperties: true
    DesignTurn:
      type: object
      properties:
        input: {type: string}
        expectedOutput:
          type: [string, 'null']
        checks:
          type: array
          items:
            type: object
            additionalProperties: {}
      required: [input]
      additionalProperties: true
    CaseDesign:
      type: object
      properties:
        turns:
          type: array
          items: {$ref: '#/components/schemas/DesignTurn'}
        probe:
          type: [object, 'null']
          additionalProperties: {}
      required: [turns]
      additionalProperties: true
    TestCaseDetail:
      type: object
      properties:
        id: {type: string, format: uuid}
        projectId: {type: string, format: uuid}
        type:
          type: string
          enum: [simple, conversational]
        title: {type: string}
        input:
          type: [string, 'null']
        language:
          type: [string, 'null']
        category:
          type: [string, 'null']
        tags:
          type: array
          items: {type: string}
        difficulty:
          type: [string, 'null']
          enum: [easy, medium, hard, edge_case, null]
        industryId:
          type: [string, 'null']
          format: uuid
        source:
          type: string
          enum: [manual, imported, generated]
        reviewStatus:
          type: string
          enum: [approved]
        lifecycleStatus:
          type: string
          enum: [active, archived]
        piiDetected: {type: boolean}
        piiTypes:
          type: array
          items: {type: string}
        isActive: {type: boolean}
        createdAt: {type: string, format: date-time}
        updatedAt: {type: string, format: date-time}
        description:
          type: [string, 'null']
        expectedOutput:
          type: [string, 'null']
        turns:
          type: [array, 'null']
          items: {$ref: '#/components/schemas/Message'}
        design:
          anyOf:
          - {$ref: '#/components/schemas/CaseDesign'}
          - {type: 'null'}
        version: {type: integer}
        createdBy: {type: string}
      required: [category, createdAt, createdBy, description, design, difficulty, expectedOutput, id, industryId, input, isActive,
        language, lifecycleStatus, piiDetected, piiTypes, projectId, reviewStatus, source, tags, title, turns, type, updatedAt,
        version]
      additionalProperties: true
    ImportCases:
      type: object
      properties:
        projectId: {type: string, format: uuid}
        items:
          type: array
          minItems: 1
          maxItems: 500
          items: {description: As the body of POST /test-cases.}
      required: [items]
      additionalProperties: false
    ImportRowError:
      type: object
      properties:
        index: {type: integer}
        code: {type: string}
        detail: {type: string}
      required: [code, detail, index]
      additionalProperties: true
    ImportResult:
      type: object
      properties:
        createdIds:
          type: array
          items: {type: string, format: uuid}
        errors:
          type: array
          items: {$ref: '#/components/schemas/ImportRowError'}
        idempotent: {type: boolean}
      required: [createdIds, errors, idempotent]
      additionalProperties: true
    UpdateCase:
      type: object
      properties:
        title:
          type: [string, 'null']
          minLength: 1
          maxLength: 200
          pattern: \s*\S
        description:
          type: [string, 'null']
          maxLength: 5000
        language:
          type: [string, 'null']
          maxLength: 35
        category:
          type: [string, 'null']
          maxLength: 200
        tags:
          type: array
          maxItems: 50
          items: {type: string, minLength: 1, maxLength: 200, pattern: \s*\S}
        difficulty:
          type: [string, 'null']
          enum: [easy, medium, hard, edge_case, null]
        industryId:
          type: [string, 'null']
          format: uuid
        design:
          anyOf:
          - {$ref: '#/components/schemas/NewDesign'}
          - {type: 'null'}
        input:
          type: [string, 'null']
          minLength: 1
          maxLength: 100000
        expectedOutput:
          type: [string, 'null']
          maxLength: 100000
        turns:
          type: [array, 'null']
          maxItems: 200
          items: {$ref: '#/components/schemas/NewMessage'}
        isActive: {type: boolean}
      additionalProperties: false
    IndustrySummary:
      type: object
      properties:
        id: {type: string, format: uuid}
        slug: {type: string}
        name: {type: string}
      required: [id, name, slug]
      additionalProperties: true
    TestSuiteSummary:
      type: object
      properties:
        id: {type: string, format: uuid}
        projectId: {type: string, format: uuid}
        name: {type: string}
        description:
          type: [string, 'null']
        tags:
          type: array
          items: {type: string}
        testCount: {type: integer}
        isActive: {type: boolean}
        createdBy: {type: string}
        createdAt: {type: string, format: date-time}
        updatedAt: {type: string, format: date-time}
      required: [createdAt, createdBy, description, id, isActive, name, projectId, tags, testCount, updatedAt]
      additionalProperties: true
    TestSuitePage:
      type: object
      properties:
        data:
          type: array
          items: {$ref: '#/components/schemas/TestSuiteSummary'}
        nextCursor:
          type: [string, 'null']
      required: [data, nextCursor]
      additionalProperties: true
    CreateSuite:
      type: object
      properties:
        projectId: {type: string, format: uuid}
        name: {type: string, minLength: 1, maxLength: 200, pattern: \s*\S}
        description:
          type: [string, 'null']
          maxLength: 5000
        tags:
          type: array
          maxItems: 50
          items: {type: string, minLength: 1, maxLength: 200, pattern: \s*\S}
      required: [name]
      additionalProperties: false
    SuiteItem:
      type: object
      properties:
        id: {type: string, format: uuid}
        testSuiteId: {type: string, format: uuid}
        testCaseId: {type: string, format: uuid}
        sortOrder: {type: integer}
        testCase: {$ref: '#/components/schemas/TestCaseSummary'}
      required: [id, sortOrder, testCase, testCaseId, testSuiteId]
      additionalProperties: true
    TestSuiteDetail:
      type: object
      properties:
        id: {type: string, format: uuid}
        projectId: {type: string, format: uuid}
        name: {type: string}
        description:
          type: [string, 'null']
        tags:
          type: array
          items: {type: string}
        testCount: {type: integer}
        isActive: {type: boolean}
        createdBy: {type: string}
        createdAt: {type: string, format: date-time}
        updatedAt: {type: string, format: date-time}
        items:
          type: array
          items: {$ref: '#/components/schemas/SuiteItem'}
      required: [createdAt, createdBy, description, id, isActive, items, name, projectId, tags, testCount, updatedAt]
      additionalProperties: true
    UpdateSuite:
      type: object
      properties:
        name: {type: string, minLength: 1, maxLength: 200, pattern: \s*\S}
        description:
          type: [string, 'null']
          maxLength: 5000
        tags:
          type: array
          maxItems: 50
          items: {type: string, minLength: 1, maxLength: 200, pattern: \s*\S}
        isActive: {type: boolean}
      additionalProperties: false
    AddCase:
      type: object
      properties:
        testCaseId: {type: string, format: uuid}
        sortOrder:
          type: [integer, 'null']
          minimum: -2147483648
          maximum: 2147483647
          description: By default, after the last.
      required: [testCaseId]
      additionalProperties: false
    SuiteMembership:
      type: object
      properties:
        id: {type: string, format: uuid}
        testSuiteId: {type: string, format: uuid}
        testCaseId: {type: string, format: uuid}
        sortOrder: {type: integer}
      required: [id, sortOrder, testCaseId, testSuiteId]
      additionalProperties: true
    TestPlanSummary:
      type: object
      properties:
        id: {type: string, format: uuid}
        name: {type: string}
        description:
          type: [string, 'null']
        status:
          type: string
          enum: [draft, ready, running, completed, archived]
        environment:
          type: [string, 'null']
        defaultAgentConnectionId:
          type: [string, 'null']
          format: uuid
        suiteCount: {type: integer}
        executionCount: {type: integer}
        createdAt: {type: string, format: date-time}
        updatedAt: {type: string, format: date-time}
      required: [createdAt, defaultAgentConnectionId, description, environment, executionCount, id, name, status, suiteCount,
        updatedAt]
      additionalProperties: true
    CreatePlan:
      type: object
      properties:
        description:
          type: [string, 'null']
          maxLength: 5000
        agentConnectionId:
          type: [string, 'null']
          format: uuid
        environment:
          type: [string, 'null']
          minLength: 1
          maxLength: 200
          pattern: \s*\S
        scheduleCron:
          type: [string, 'null']
          maxLength: 200
        projectId: {type: string, format: uuid}
        name: {type: string, minLength: 1, maxLength: 200, pattern: \s*\S}
        status:
          type: string
          enum: [draft, ready]
      required: [name]
      additionalProperties: false
    PlanSuite:
      type: object
      properties:
        id: {type: string, format: uuid}
        testSuiteId: {type: string, format: uuid}
        name: {type: string}
        sortOrder: {type: integer}
        testCount: {type: integer}
        isActive: {type: boolean}
      required: [id, isActive, name, sortOrder, testCount, testSuiteId]
      additionalProperties: true
    TestPlanDetail:
      type: object
      properties:
        id: {type: string, format: uuid}
        name: {type: string}
        description:
          type: [string, 'null']
        status:
          type: string
          enum: [draft, ready, running, completed, archived]
        environment:
          type: [string, 'null']
        defaultAgentConnectionId:
          type: [string, 'null']
          format: uuid
        suiteCount: {type: integer}
        executionCount: {type: integer}
        createdAt: {type: string, format: date-time}
        updatedAt: {type: string, format: date-time}
        projectId: {type: string, format: uuid}
        agentConnectionId:
          type: [string, 'null']
          format: uuid
        scheduleCron:
          type: [string, 'null']
        scheduleId:
          type: [string, 'null']
          format: uuid
        nextRunAt:
          type: [string, 'null']
          format: date-time
        isActive: {type: boolean}
        createdBy: {type: string}
        suites:
          type: array
          items: {$ref: '#/components/schemas/PlanSuite'}
      required: [agentConnectionId, createdAt, createdBy, defaultAgentConnectionId, description, environment, executionCount,
        id, isActive, name, nextRunAt, projectId, scheduleCron, scheduleId, status, suiteCount, suites, updatedAt]
      additionalProperties: true
    UpdatePlan:
      type: object
      properties:
        description:
          type: [string, 'null']
          maxLength: 5000
        agentConnectionId:
          type: [string, 'null']
          format: uuid
        environment:
          type: [string, 'null']
          minLength: 1
          maxLength: 200
          pattern: \s*\S
        scheduleCron:
          type: [string, 'null']
          maxLength: 200
        name: {type: string, minLength: 1, maxLength: 200, pattern: \s*\S}
        status:
          type: string
          enum: [draft, ready, archived]
      additionalProperties: false
    LinkSuite:
      type: object
      properties:
        testSuiteId: {type: string, format: uuid}
        sortOrder:
          type: [integer, 'null']
          minimum: -2147483648
          maximum: 2147483647
          description: By default, after the last.
      required: [testSuiteId]
      additionalProperties: false
    PlanMembership:
      type: object
      properties:
        id: {type: string, format: uuid}
        testPlanId: {type: string, format: uuid}
        testSuiteId: {type: string, format: uuid}
        sortOrder: {type: integer}
      required: [id, sortOrder, testPlanId, testSuiteId]
      additionalProperties: true
    StartExecution:
      type: object
      properties:
        evaluatorIds:
          type: [array, 'null']
          maxItems: 200
          items: {type: string, format: uuid}
        evaluatorWeights:
          type: object
          additionalProperties: {type: number, minimum: 0.0, maximum: 1000.0}
        caseThreshold: {type: number, minimum: 0.0, maximum: 1.0}
        passRateThreshold: {type: number, minimum: 0.0, maximum: 1.0}
        evaluate: {type: boolean}
        projectId: {type: string, format: uuid}
        agentConnectionId:
          type: [string, 'null']
          format: uuid
        runtimeVars:
          type: object
          additionalProperties: {}
        concurrency: {type: integer, minimum: 1, maximum: 500}
        label:
          type: [string, 'null']
          maxLength: 200
      additionalProperties: false
    ExecutionAccepted:
      type: object
      properties:
        executionId: {type: string, format: uuid}
        status:
          type: string
          enum: [completed, failed, pending, running]
        statusUrl: {type: string}
      required: [executionId, status, statusUrl]
      additionalProperties: true
    EvaluationSummary:
      type: object
      properties:
        id: {type: string, format: uuid}
        executionId: {type: string, format: uuid}
        runNumber: {type: integer}
        status:
          type: string
          enum: [completed, failed, pending, running]
        overallScore:
          type: [number, 'null']
        passRate:
          type: [number, 'null']
        passed:
          type: [boolean, 'null']
        totalCases: {type: integer}
        passedCases: {type: integer}
        failedCases: {type: integer}
        caseThreshold: {type: number}
        passRateThreshold: {type: number}
        durationMs:
          type: [integer, 'null']
        errorMessage:
          type: [string, 'null']
        createdAt: {type: string, format: date-time}
        completedAt:
          type: [string, 'null']
          format: date-time
      required: [caseThreshold, completedAt, createdAt, durationMs, errorMessage, executionId, failedCases, id, overallScore,
        passRate, passRateThreshold, passed, passedCases, runNumber, status, totalCases]
      additionalProperties: true
    ExecutionSummary:
      type: object
      properties:
        id: {type: string, format: uuid}
        testPlanId:
          type: [string, 'null']
          format: uuid
        agentConnectionId: {type: string, format: uuid}
        runNumber: {type: integer}
        status:
          type: string
          enum: [completed, failed, pending, running]
        verdict:
          type: [string, 'null']
          enum: [PASS, FAIL, INCONCLUSIVE, null]
        totalCases: {type: integer}
        completedCases: {type: integer}
        failedCases: {type: integer}
        durationMs:
          type: [integer, 'null']
        errorMessage:
          type: [string, 'null']
        createdAt: {type: string, format: date-time}
        completedAt:
          type: [string, 'null']
          format: date-time
        evaluation:
          anyOf:
          - {$ref: '#/components/schemas/EvaluationSummary'}
          - {type: 'null'}
      required: [agentConnectionId, completedAt, completedCases, createdAt, durationMs, errorMessage, evaluation, failedCases,
        id, runNumber, status, testPlanId, totalCases, verdict]
      additionalProperties: true
    ExecutionResult:
      type: object
      properties:
        id: {type: string, format: uuid}
        testCaseId: {type: string, format: uuid}
        executionStatus:
          type: string
          enum: [ERROR, SKIPPED, SUCCESS, TIMEOUT]
        responseValidity:
          type: string
          enum: [EMPTY, MALFORMED, VALID]
        responseTimeMs:
          type: [integer, 'null']
        success: {type: boolean}
        verdict:
          type: string
          enum: [PASS, FAIL, INCONCLUSIVE]
        retryCount: {type: integer}
        finalized: {type: boolean}
        createdAt: {type: string, format: date-time}
      required: [createdAt, executionStatus, finalized, id, responseTimeMs, responseValidity, retryCount, success, testCaseId,
        verdict]
      additionalProperties: true
    ExecutionDetail:
      type: object
      properties:
        id: {type: string, format: uuid}
        testPlanId:
          type: [string, 'null']
          format: uuid
        agentConnectionId: {type: string, format: uuid}
        runNumber: {type: integer}
        status:
          type: string
          enum: [completed, failed, pending, running]
        verdict:
          type: [string, 'null']
          enum: [PASS, FAIL, INCONCLUSIVE, null]
        totalCases: {type: integer}
        completedCases: {type: integer}
        failedCases: {type: integer}
        durationMs:
          type: [integer, 'null']
        errorMessage:
          type: [string, 'null']
        createdAt: {type: string, format: date-time}
        completedAt:
          type: [string, 'null']
          format: date-time
        evaluation:
          anyOf:
          - {$ref: '#/components/schemas/EvaluationSummary'}
          - {type: 'null'}
        results:
          type: array
          items: {$ref: '#/components/schemas/ExecutionResult'}
      required: [agentConnectionId, completedAt, completedCases, createdAt, durationMs, errorMessage, evaluation, failedCases,
        id, results, runNumber, status, testPlanId, totalCases, verdict]
      additionalProperties: true
    EvaluatorSummary:
      type: object
      properties:
        id: {type: string, format: uuid}
        slug: {type: string}
        name: {type: string}
        description:
          type: [string, 'null']
        kind:
          type: string
          enum: [ai, deterministic]
        weight: {type: number}
        threshold: {type: number}
        custom: {type: boolean}
        blocked: {type: boolean}
        blockedReason:
          type: [string, 'null']
          enum: [no_provider, subscription, null]
      required: [blocked, blockedReason, custom, description, id, kind, name, slug, threshold, weight]
      additionalProperties: true
    CreateRubric:
      type: object
      properties:
        description:
          type: [string, 'null']
          maxLength: 5000
        weight: {type: number, minimum: 0.0, maximum: 1000.0}
        threshold: {type: number, minimum: 0.0, maximum: 1.0}
        needsExpectedOutput: {type: boolean}
        name: {type: string, minLength: 1, maxLength: 200, pattern: \s*\S}
        slug: {type: string, pattern: '^[a-z0-9_-]{1,80}$'}
        prompt: {type: string, minLength: 1, maxLength: 20000}
      required: [name, prompt]
      additionalProperties: false
    UpdateRubric:
      type: object
      properties:
        description:
          type: [string, 'null']
          maxLength: 5000
        weight: {type: number, minimum: 0.0, maximum: 1000.0}
        threshold: {type: number, minimum: 0.0, maximum: 1.0}
        needsExpectedOutput: {type: boolean}
        name: {type: string, minLength: 1, maxLength: 200, pattern: \s*\S}
        prompt: {type: string, minLength: 1, maxLength: 20000}
      additionalProperties: false
    EvaluationTerms:
      type: object
      properties:
        evaluatorIds:
          type: [array, 'null']
          maxItems: 200
          items: {type: string, format: uuid}
        evaluatorWeights:
          type: object
          additionalProperties: {type: number, minimum: 0.0, maximum: 1000.0}
        caseThreshold: {type: number, minimum: 0.0, maximum: 1.0}
        passRateThreshold: {type: number, minimum: 0.0, maximum: 1.0}
      additionalProperties: false
    EvaluationAccepted:
      type: object
      properties:
        evaluationId: {type: string, format: uuid}
        status:
          type: string
          enum: [completed, failed, pending, running]
        statusUrl: {type: string}
      required: [evaluationId, status, statusUrl]
      additionalProperties: true
    EvaluatedCase:
      type: object
      properties:
        testCaseId: {type: string, format: uuid}
        name: {type: string}
        score:
          type: [number, 'null']
        passed: {type: boolean}
      required: [name, passed, score, testCaseId]
      additionalProperties: true
    EvaluationScore:
      type: object
      properties:
        id: {type: string, format: uuid}
        evaluatorId: {type: string, format: uuid}
        evaluatorName: {type: string}
        evaluatorSlug: {type: string}
        weight: {type: number}
        testCaseId: {type: string, format: uuid}
        resultId: {type: string, format: uuid}
        score:
          type: [number, 'null']
        passed: {type: boolean}
        explanation:
          type: [string, 'null']
        model:
          type: [string, 'null']
        promptVersion:
          type: [string, 'null']
        tokensUsed: {type: integer}
        createdAt: {type: string, format: date-time}
      required: [createdAt, evaluatorId, evaluatorName, evaluatorSlug, explanation, id, model, passed, promptVersion, resultId,
        score, testCaseId, tokensUsed, weight]
      additionalProperties: true
    EvaluationDetail:
      type: object
      properties:
        id: {type: string, format: uuid}
        executionId: {type: string, format: uuid}
        runNumber: {type: integer}
        status:
          type: string
          enum: [completed, failed, pending, running]
        overallScore:
          type: [number, 'null']
        passRate:
          type: [number, 'null']
        passed:
          type: [boolean, 'null']
        totalCases: {type: integer}
        passedCases: {type: integer}
        failedCases: {type: integer}
        caseThreshold: {type: number}
        passRateThreshold: {type: number}
        durationMs:
          type: [integer, 'null']
        errorMessage:
          type: [string, 'null']
        createdAt: {type: string, format: date-time}
        completedAt:
          type: [string, 'null']
          format: date-time
        scoresCompleted: {type: integer}
        scoresTotal: {type: integer}
        cases:
          type: array
          items: {$ref: '#/components/schemas/EvaluatedCase'}
        scores:
          type: array
          items: {$ref: '#/components/schemas/EvaluationScore'}
      required: [caseThreshold, cases, completedAt, createdAt, durationMs, errorMessage, executionId, failedCases, id, overallScore,
        passRate, passRateThreshold, passed, passedCases, runNumber, scores, scoresCompleted, scoresTotal, status, totalCases]
      additionalProperties: true
    EvaluatorAnalysis:
      type: object
      properties:
        evaluatorId: {type: string, format: uuid}
        evaluatorName: {type: string}
        evaluatorSlug: {type: string}
        weight: {type: number}
        threshold: {type: number}
        averageScore:
          type: [number, 'null']
        total: {type: integer}
        passed: {type: integer}
        errors: {type: integer}
        summary: {type: string}
        summaryLang:
          type: [string, 'null']
          enum: [en, es, null]
      required: [averageScore, errors, evaluatorId, evaluatorName, evaluatorSlug, passed, summary, summaryLang, threshold,
        total, weight]
      additionalProperties: true
    ReportedScore:
      type: object
      properties:
        evaluatorId: {type: string, format: uuid}
        evaluatorName: {type: string}
        resultId: {type: string, format: uuid}
        score:
          type: [number, 'null']
        passed: {type: boolean}
        explanation:
          type: [string, 'null']
      required: [evaluatorId, evaluatorName, explanation, passed, resultId, score]
      additionalProperties: true
    ReportedCase:
      type: object
      properties:
        testCaseId: {type: string, format: uuid}
        name: {type: string}
        score:
          type: [number, 'null']
        passed: {type: boolean}
        standing:
          type: string
          enum: [failed, inconclusive, passed]
        scores:
          type: array
          items: {$ref: '#/components/schemas/ReportedScore'}
      required: [name, passed, score, scores, standing, testCaseId]
      additionalProperties: true
    EvaluationReport:
      type: object
      properties:
        id: {type: string, format: uuid}
        executionId: {type: string, format: uuid}
        runNumber: {type: integer}
        status:
          type: string
          enum: [completed, failed, pending, running]
        overallScore:
          type: [number, 'null']
        passRate:
          type: [number, 'null']
        passed:
          type: [boolean, 'null']
        totalCases: {type: integer}
        passedCases: {type: integer}
        failedCases: {type: integer}
        caseThreshold: {type: number}
        passRateThreshold: {type: number}
        durationMs:
          type: [integer, 'null']
        errorMessage:
          type: [string, 'null']
        createdAt: {type: string, format: date-time}
        completedAt:
          type: [string, 'null']
          format: date-time
        evaluationId: {type: string, format: uuid}
        testPlanId:
          type: [string, 'null']
          format: uuid
        testPlanName:
          type: [string, 'null']
        lang:
          type: string
          enum: [en, es]
        executiveSummary: {type: string}
        evaluators:
          type: array
          items: {$ref: '#/components/schemas/EvaluatorAnalysis'}
        testCases:
          type: array
          items: {$ref: '#/components/schemas/ReportedCase'}
      required: [caseThreshold, completedAt, createdAt, durationMs, errorMessage, evaluationId, evaluators, executionId, executiveSummary,
        failedCases, id, lang, overallScore, passRate, passRateThreshold, passed, passedCases, runNumber, status, testCases,
        testPlanId, testPlanName, totalCases]
      additionalProperties: true
    ReportLanguage:
      type: object
      properties:
        lang:
          default: en
          enum: [en, es]
      additionalProperties: false
    ReportPdfUrl:
      type: object
      properties:
        url: {type: string}
        expiresAt: {type: string, format: date-time}
        expiresInSec: {type: integer}
      required: [expiresAt, expiresInSec, url]
      additionalProperties: true
    SummaryRequest:
      type: object
      properties:
        lang:
          default: en
          enum: [en, es]
        force: {type: boolean, default: false}
      additionalProperties: false
    SummaryResult:
      type: object
      properties:
        summary: {type: string}
        providerName: {type: string}
        model: {type: string}
        cached: {type: boolean}
        tokensUsed:
          type: [integer, 'null']
      required: [cached, model, providerName, summary, tokensUsed]
      additionalProperties: true
    EvaluatorSummaryRequest:
      type: object
      properties:
        lang:
          default: en
          enum: [en, es]
        force: {type: boolean, default: false}
        evaluatorId: {type: string, format: uuid}
      required: [evaluatorId]
      additionalProperties: false
    Credentials:
      type: object
      properties:
        email: {type: string, minLength: 1, maxLength: 254}
        password: {type: string, minLength: 1, maxLength: 1000, format: password}
        organization_id: {type: string, format: uuid, description: 'By default, the user''s oldest.'}
      required: [email, password]
      additionalProperties: false
    NewSession:
      type: object
      properties:
        session_id: {type: string, format: uuid}
        user_id: {type: string, format: uuid}
        address:
          type: [string, 'null']
        user_agent:
          type: [string, 'null']
        created_at: {type: string, format: date-time}
        expires_at: {type: string, format: date-time}
        organization_id: {type: string, format: uuid}
        token: {type: string}
        csrf_token: {type: string}
      required: [address, created_at, csrf_token, expires_at, organization_id, session_id, token, user_agent, user_id]
      additionalProperties: true
    SessionDetail:
      type: object
      properties:
        session_id: {type: string, format: uuid}
        user_id: {type: string, format: uuid}
        address:
          type: [string, 'null']
        user_agent:
          type: [string, 'null']
        created_at: {type: string, format: date-time}
        expires_at: {type: string, format: date-time}
      required: [address, created_at, expires_at, session_id, user_agent, user_id]
      additionalProperties: true
    SessionList:
      type: object
      properties:
        data:
          type: array
          items: {$ref: '#/components/schemas/SessionDetail'}
      required: [data]
      additionalProperties: true
    Place:
      type: object
      properties:
        organization_id: {type: string, format: uuid}
        name: {type: string}
        role: {type: string}
      required: [name, organization_id, role]
      additionalProperties: true
    Me:
      type: object
      properties:
        user_id: {type: string, format: uuid}
        email: {type: string}
        session_id: {type: string, format: uuid}
        csrf_token: {type: string}
        organization_id: {type: string, format: uuid}
        role: {type: string}
        permissions:
          type: array
          items:
            type: string
            enum: [read, write, audit, see_people, administer, operate]
        project_ids:
          type: array
          items: {type: string, format: uuid}
        organizations:
          type: array
          items: {$ref: '#/components/schemas/Place'}
      required: [csrf_token, email, organization_id, organizations, permissions, project_ids, role, session_id, user_id]
      additionalProperties: true
    NewPassword:
      type: object
      properties:
        password: {type: string, minLength: 1, maxLength: 1000, format: password}
        new_password: {type: string, minLength: 1, maxLength: 1000, format: password}
      required: [new_password, password]
      additionalProperties: false
    Destination:
      type: object
      properties:
        organization_id: {type: string, format: uuid}
      required: [organization_id]
      additionalProperties: false
    GrantDetail:
      type: object
      properties:
        grant_id: {type: string, format: uuid}
        client_id: {type: string, format: uuid}
        client_name: {type: string}
        redirect_host: {type: string}
        user_id: {type: string, format: uuid}
        email: {type: string}
        project_id: {type: string, format: uuid}
        project_name: {type: string}
        scope:
          type: string
          enum: [read, write]
        created_at: {type: string, format: date-time}
        token_issued_at:
          type: [string, 'null']
          format: date-time
        expires_at: {type: string, format: date-time}
      required: [client_id, client_name, created_at, email, expires_at, grant_id, project_id, project_name, redirect_host,
        scope, token_issued_at, user_id]
      additionalProperties: true
    GrantList:
      type: object
      properties:
        data:
          type: array
          items: {$ref: '#/components/schemas/GrantDetail'}
      required: [data]
      additionalProperties: true
    UserDetail:
      type: object
      properties:
        user_id: {type: string, format: uuid}
        membership_id: {type: string, format: uuid}
        email: {type: string}
        role:
          type: string
          enum: [org_admin, project_admin, tester, auditor, member]
        super_admin: {type: boolean}
        project_ids:
          type: [array, 'null']
          items: {type: string, format: uuid}
        joined_at: {type: string, format: date-time}
      required: [email, joined_at, membership_id, project_ids, role, super_admin, user_id]
      additionalProperties: true
    UserList:
      type: object
      properties:
        data:
          type: array
          items: {$ref: '#/components/schemas/UserDetail'}
      required: [data]
      additionalProperties: true
    RoleChange:
      type: object
      properties:
        role:
          type: string
          enum: [org_admin, project_admin, tester, auditor, member]
        project_ids:
          type: [array, 'null']
          minItems: 1
          maxItems: 200
          description: Null is every project. An org_admin and an auditor always have all.
          items: {type: string, format: uuid}
      additionalProperties: false
    InvitationDetail:
      type: object
      properties:
        invitation_id: {type: string, format: uuid}
        email: {type: string}
        role:
          type: string
          enum: [org_admin, project_admin, tester, auditor, member]
        project_ids:
          type: [array, 'null']
          items: {type: string, format: uuid}
        created_at: {type: string, format: date-time}
        expires_at: {type: string, format: date-time}
      required: [created_at, email, expires_at, invitation_id, project_ids, role]
      additionalProperties: true
    InvitationList:
      type: object
      properties:
        data:
          type: array
          items: {$ref: '#/components/schemas/InvitationDetail'}
      required: [data]
      additionalProperties: true
    Invite:
      type: object
      properties:
        role:
          type: string
          enum: [org_admin, project_admin, tester, auditor, member]
        project_ids:
          type: [array, 'null']
          minItems: 1
          maxItems: 200
          description: Null is every project. An org_admin and an auditor always have all.
          items: {type: string, format: uuid}
        email: {type: string, format: email}
      required: [email, role]
      additionalProperties: false
    NewInvitation:
      type: object
      properties:
        invitation_id: {type: string, format: uuid}
        email: {type: string}
        role:
          type: string
          enum: [org_admin, project_admin, tester, auditor, member]
        project_ids:
          type: [array, 'null']
          items: {type: string, format: uuid}
        created_at: {type: string, format: date-time}
        expires_at: {type: string, format: date-time}
        url: {type: string}
        token: {type: string}
      required: [created_at, email, expires_at, invitation_id, project_ids, role, token, url]
      additionalProperties: true
    Acceptance:
      type: object
      properties:
        token: {type: string, minLength: 1, maxLength: 1000, format: password}
        password: {type: string, minLength: 1, maxLength: 1000, format: password}
      required: [password, token]
      additionalProperties: false
    SubscriptionDetail:
      type: object
      properties:
        name: {type: string}
        limits:
          type: object
          additionalProperties: {type: integer}
        features:
          type: array
          items:
            type: string
            enum: [schedules, redteam, ai_evaluation_reports]
        evaluators:
          type: [array, 'null']
          items: {type: string}
      required: [evaluators, features, limits, name]
      additionalProperties: true
    AiProviderDetail:
      type: object
      properties:
        base_url: {type: string}
        model: {type: string}
        has_key: {type: boolean}
      required: [base_url, has_key, model]
      additionalProperties: true
    OrganizationDetail:
      type: object
      properties:
        organization_id: {type: string, format: uuid}
        name: {type: string}
        allow_private_agent_connections: {type: boolean}
        subscription: {$ref: '#/components/schemas/SubscriptionDetail'}
        ai_provider:
          anyOf:
          - {$ref: '#/components/schemas/AiProviderDetail'}
          - {type: 'null'}
        created_at: {type: string, format: date-time}
      required: [ai_provider, allow_private_agent_connections, created_at, name, organization_id, subscription]
      additionalProperties: true
    OrganizationChange:
      type: object
      properties:
        name: {type: string, minLength: 1, maxLength: 200, pattern: \s*\S}
        allow_private_agent_connections: {type: boolean}
      additionalProperties: false
    Usage:
      type: object
      properties:
        runs: {type: integer}
        evaluations: {type: integer}
        tokens: {type: integer}
      required: [evaluations, runs, tokens]
      additionalProperties: true
    ProviderChoice:
      type: object
      properties:
        base_url: {type: string, minLength: 1, maxLength: 2000}
        model: {type: string, minLength: 1, maxLength: 200, pattern: \s*\S}
        api_key:
          type: [string, 'null']
          maxLength: 2000
          format: password
      required: [base_url, model]
      additionalProperties: false
    ProjectDetail:
      type: object
      properties:
        project_id: {type: string, format: uuid}
        name: {type: string}
        default_agent_build_id:
          type: [string, 'null']
          format: uuid
        created_at: {type: string, format: date-time}
      required: [created_at, default_agent_build_id, name, project_id]
      additionalProperties: true
    ProjectList:
      type: object
      properties:
        data:
          type: array
          items: {$ref: '#/components/schemas/ProjectDetail'}
      required: [data]
      additionalProperties: true
    ProjectName:
      type: object
      properties:
        name: {type: string, minLength: 1, maxLength: 200, pattern: \s*\S}
      required: [name]
      additionalProperties: false
    KeyDetail:
      type: object
      properties:
        id: {type: string, format: uuid}
        project_id: {type: string, format: uuid}
        name:
          type: [string, 'null']
        prefix: {type: string}
        scope:
          type: string
          enum: [read, write]
        created_by_user_id:
          type: [string, 'null']
          format: uuid
        created_at: {type: string, format: date-time}
        expires_at: {type: string, format: date-time}
        revoked_at:
          type: [string, 'null']
          format: date-time
      required: [created_at, created_by_user_id, expires_at, id, name, prefix, project_id, revoked_at, scope]
      additionalProperties: true
    KeyList:
      type: object
      properties:
        data:
          type: array
          items: {$ref: '#/components/schemas/KeyDetail'}
      required: [data]
      additionalProperties: true
    KeyRequest:
      type: object
      properties:
        project_id: {type: string, format: uuid}
        scope:
          type: string
          enum: [read, write]
        expires: {type: string, format: date, description: From tomorrow to 12 months from now. 6 months by default.}
        name:
          type: [string, 'null']
          minLength: 1
          maxLength: 200
          pattern: \s*\S
      required: [project_id, scope]
      additionalProperties: false
    NewKey:
      type: object
      properties:
        id: {type: string, format: uuid}
        project_id: {type: string, format: uuid}
        name:
          type: [string, 'null']
        prefix: {type: string}
        scope:
          type: string
          enum: [read, write]
        created_by_user_id:
          type: [string, 'null']
          format: uuid
        created_at: {type: string, format: date-time}
        expires_at: {type: string, format: date-time}
        revoked_at:
          type: [string, 'null']
          format: date-time
        key: {type: string}
      required: [created_at, created_by_user_id, expires_at, id, key, name, prefix, project_id, revoked_at, scope]
      additionalProperties: true
    AuditEvent:
      type: object
      properties:
        position: {type: integer}
        occurred_at: {type: string, format: date-time}
        actor: {type: string}
        action: {type: string}
        resource_type: {type: string}
        resource_id: {type: string, format: uuid}
        subject_id: {type: string, format: uuid}
        project_id:
          type: [string, 'null']
          format: uuid
        request_id:
          type: [string, 'null']
          format: uuid
        summary: {type: string}
        details:
          type: object
          additionalProperties: {}
      required: [action, actor, details, occurred_at, position, project_id, request_id, resource_id, resource_type, subject_id,
        summary]
      additionalProperties: true
    EventPage:
      type: object
      properties:
        data:
          type: array
          items: {$ref: '#/components/schemas/AuditEvent'}
        next_cursor:
          type: [string, 'null']
      required: [data, next_cursor]
      additionalProperties: true
    SealedEvent:
      type: object
      properties:
        position: {type: integer}
        occurred_at: {type: string, format: date-time}
        actor: {type: string}
        action: {type: string}
        resource_type: {type: string}
        resource_id: {type: string, format: uuid}
        subject_id: {type: string, format: uuid}
        project_id:
          type: [string, 'null']
          format: uuid
        request_id:
          type: [string, 'null']
          format: uuid
        summary: {type: string}
        details:
          type: object
          additionalProperties: {}
        leaf: {type: string}
        payload:
          type: [string, 'null']
      required: [action, actor, details, leaf, occurred_at, payload, position, project_id, request_id, resource_id, resource_type,
        subject_id, summary]
      additionalProperties: true
    ConsistencyProof:
      type: object
      properties:
        from: {type: integer}
        to: {type: integer}
        hashes:
          type: array
          items: {type: string}
      required: [from, hashes, to]
      additionalProperties: true
    ResourceState:
      type: object
      properties:
        position: {type: integer}
        resource_type: {type: string}
        state:
          type: object
          additionalProperties: {}
      required: [position, resource_type, state]
      additionalProperties: true
    FieldChange:
      type: object
      properties:
        field: {type: string}
        before: {}
        after: {}
        secret: {type: boolean}
      required: [after, before, field, secret]
      additionalProperties: true
    ResourceChange:
      type: object
      properties:
        position: {type: integer}
        occurred_at: {type: string, format: date-time}
        actor: {type: string}
        action: {type: string}
        resource_type: {type: string}
        resource_id: {type: string, format: uuid}
        subject_id: {type: string, format: uuid}
        project_id:
          type: [string, 'null']
          format: uuid
        request_id:
          type: [string, 'null']
          format: uuid
        summary: {type: string}
        details:
          type: object
          additionalProperties: {}
        changes:
          type: array
          items: {$ref: '#/components/schemas/FieldChange'}
      required: [action, actor, changes, details, occurred_at, position, project_id, request_id, resource_id, resource_type,
        subject_id, summary]
      additionalProperties: true
    HistoryPage:
      type: object
      properties:
        data:
          type: array
          items: {$ref: '#/components/schemas/ResourceChange'}
        next_cursor:
          type: [string, 'null']
      required: [data, next_cursor]
      additionalProperties: true
    DerivedVerdicts:
      type: object
      properties:
        derived: {type: integer}
        different: {type: integer}
        not_derivable:
          type: object
          additionalProperties: {type: integer}
      required: [derived, different, not_derivable]
      additionalProperties: true
    LogFault:
      type: object
      properties:
        area:
          type: string
          enum: [record, history, verdict, read_model]
        position:
          type: [integer, 'null']
        problem: {type: string}
      required: [area, position, problem]
      additionalProperties: true
    Verification:
      type: object
      properties:
        verified: {type: boolean}
        checked_at: {type: string, format: date-time}
        events: {type: integer}
        checkpoint:
          type: [string, 'null']
        verifier_key:
          type: [string, 'null']
        erased_payloads: {type: integer}
        attempts: {$ref: '#/components/schemas/DerivedVerdicts'}
        runs: {$ref: '#/components/schemas/DerivedVerdicts'}
        read_models:
          type: string
          enum: [not_checked, holds, fails]
        fault_count: {type: integer}
        faults:
          type: array
          items: {$ref: '#/components/schemas/LogFault'}
      required: [attempts, checked_at, checkpoint, erased_payloads, events, fault_count, faults, read_models, runs, verified,
        verifier_key]
      additionalProperties: true
    Erase:
      type: object
      properties:
        subject_id: {type: string, format: uuid}
        reason: {type: string, minLength: 1, maxLength: 1000}
      required: [reason, subject_id]
      additionalProperties: false
    ErasureReceipt:
      type: object
      properties:
        erasure_id: {type: string, format: uuid}
        subject_type:
          type: string
          enum: [run, case, user]
        subject_id: {type: string, format: uuid}
        payloads_erased: {type: integer}
        reason: {type: string}
        erased_at: {type: string, format: date-time}
      required: [erased_at, erasure_id, payloads_erased, reason, subject_id, subject_type]
      additionalProperties: true
  securitySchemes:
    apiKey: {type: http, scheme: bearer}
    session: {type: http, scheme: bearer, description: 'The token that signing in gives. A browser sends it as a cookie, with
        the header X-CSRF-Token.'}
servers:
- {url: 'http://127.0.0.1:7878'}
