list_connections:
  type: object
  properties:
    offset: {type: integer, default: 0, minimum: 0, maximum: 1000000, description: 'How many rows to skip, to read on.'}
  additionalProperties: false
list_builds:
  type: object
  properties:
    cursor: {type: string, description: What the page before gave as its next cursor.}
    limit: {type: integer, default: 20, minimum: 1, maximum: 25}
  additionalProperties: false
list_scenarios:
  type: object
  properties:
    cursor: {type: string, description: What the page before gave as its next cursor.}
    limit: {type: integer, default: 20, minimum: 1, maximum: 25}
    family: {type: string}
  additionalProperties: false
list_cases:
  type: object
  properties:
    cursor: {type: string, description: What the page before gave as its next cursor.}
    limit: {type: integer, default: 20, minimum: 1, maximum: 25}
    tags:
      type: array
      maxItems: 100
      description: Any of them.
      items: {type: string}
    search: {type: string, maxLength: 1000}
    createdAfter: {type: string, format: date-time}
    updatedSince: {type: string, format: date-time}
    isActive: {type: boolean, description: True by default. False lists what has been deleted.}
    suiteId: {type: string, format: uuid}
    type:
      type: string
      enum: [simple, conversational]
  additionalProperties: false
get_case:
  type: object
  properties:
    id: {type: string, format: uuid}
  required: [id]
  additionalProperties: false
create_cases:
  type: object
  properties:
    idempotencyKey:
      type: [string, 'null']
      minLength: 1
      maxLength: 255
      description: Sending the same key again gives what the first call made.
    items:
      type: array
      minItems: 1
      maxItems: 500
      items:
        type: [object, 'null']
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
            type: [object, 'null']
            properties:
              turns:
                type: array
                minItems: 1
                maxItems: 100
                items:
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
              probe:
                type: [object, 'null']
                additionalProperties: {}
            required: [turns]
            additionalProperties: false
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
            items:
              type: object
              properties:
                role:
                  type: string
                  enum: [user, assistant]
                content: {type: string, minLength: 1, maxLength: 100000}
              required: [content, role]
              additionalProperties: false
          type:
            type: string
            enum: [simple, conversational]
        required: [type]
        additionalProperties: false
    suiteId: {type: string, format: uuid, description: An existing suite to add them to.}
    newSuite:
      description: Or a suite to make for them.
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
      required: [name]
      additionalProperties: false
  required: [items]
  additionalProperties: false
update_cases:
  type: object
  properties:
    items:
      type: array
      minItems: 1
      maxItems: 500
      items:
        type: [object, 'null']
        properties:
          id: {type: string, format: uuid}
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
            type: [object, 'null']
            properties:
              turns:
                type: array
                minItems: 1
                maxItems: 100
                items:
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
              probe:
                type: [object, 'null']
                additionalProperties: {}
            required: [turns]
            additionalProperties: false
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
            items:
              type: object
              properties:
                role:
                  type: string
                  enum: [user, assistant]
                content: {type: string, minLength: 1, maxLength: 100000}
              required: [content, role]
              additionalProperties: false
          isActive: {type: boolean}
        required: [id]
        additionalProperties: false
  required: [items]
  additionalProperties: false
delete_cases:
  type: object
  properties:
    ids:
      type: array
      minItems: 1
      maxItems: 500
      items: {type: string, format: uuid}
  required: [ids]
  additionalProperties: false
list_suites:
  type: object
  properties:
    cursor: {type: string, description: What the page before gave as its next cursor.}
    limit: {type: integer, default: 20, minimum: 1, maximum: 25}
    tags:
      type: array
      maxItems: 100
      description: Any of them.
      items: {type: string}
    search: {type: string, maxLength: 1000}
    createdAfter: {type: string, format: date-time}
    updatedSince: {type: string, format: date-time}
    isActive: {type: boolean, description: True by default. False lists what has been deleted.}
    containsTestCaseId: {type: string, format: uuid}
  additionalProperties: false
create_suite:
  type: object
  properties:
    idempotencyKey:
      type: [string, 'null']
      minLength: 1
      maxLength: 255
      description: Sending the same key again gives what the first call made.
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
update_suite:
  type: object
  properties:
    id: {type: string, format: uuid}
    name: {type: string, minLength: 1, maxLength: 200, pattern: \s*\S}
    description:
      type: [string, 'null']
      maxLength: 5000
    tags:
      type: array
      maxItems: 50
      items: {type: string, minLength: 1, maxLength: 200, pattern: \s*\S}
    isActive: {type: boolean}
  required: [id]
  additionalProperties: false
delete_suite:
  type: object
  properties:
    id: {type: string, format: uuid}
  required: [id]
  additionalProperties: false
add_cases_to_suite:
  type: object
  properties:
    id: {type: string, format: uuid}
    caseIds:
      type: array
      minItems: 1
      maxItems: 500
      items: {type: string, format: uuid}
  required: [caseIds, id]
  additionalProperties: false
remove_cases_from_suite:
  type: object
  properties:
    id: {type: string, format: uuid}
    caseIds:
      type: array
      minItems: 1
      maxItems: 500
      items: {type: string, format: uuid}
  required: [caseIds, id]
  additionalProperties: false
list_plans:
  type: object
  properties:
    offset: {type: integer, default: 0, minimum: 0, maximum: 1000000, description: 'How many rows to skip, to read on.'}
    status:
      type: string
      enum: [draft, ready, running, completed, archived]
  additionalProperties: false
get_plan:
  type: object
  properties:
    offset: {type: integer, default: 0, minimum: 0, maximum: 1000000, description: 'How many rows to skip, to read on.'}
    id: {type: string, format: uuid}
  required: [id]
  additionalProperties: false
create_plan:
  type: object
  properties:
    idempotencyKey:
      type: [string, 'null']
      minLength: 1
      maxLength: 255
      description: Sending the same key again gives what the first call made.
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
    name: {type: string, minLength: 1, maxLength: 200, pattern: \s*\S}
    status:
      type: string
      enum: [draft, ready]
  required: [name]
  additionalProperties: false
update_plan:
  type: object
  properties:
    id: {type: string, format: uuid}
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
    name: {type: string, minLength: 1, maxLength: 200, pattern: \s*\S}
    status:
      type: string
      enum: [draft, ready, archived]
  required: [id]
  additionalProperties: false
delete_plan:
  type: object
  properties:
    id: {type: string, format: uuid}
  required: [id]
  additionalProperties: false
add_suites_to_plan:
  type: object
  properties:
    id: {type: string, format: uuid}
    suiteIds:
      type: array
      minItems: 1
      maxItems: 500
      items: {type: string, format: uuid}
  required: [id, suiteIds]
  additionalProperties: false
remove_suites_from_plan:
  type: object
  properties:
    id: {type: string, format: uuid}
    suiteIds:
      type: array
      minItems: 1
      maxItems: 500
      items: {type: string, format: uuid}
  required: [id, suiteIds]
  additionalProperties: false
run_scenarios:
  type: object
  properties:
    idempotencyKey:
      type: [string, 'null']
      minLength: 1
      maxLength: 255
      description: Sending the same key again gives what the first call made.
    agentBuildId: {type: string, format: uuid, description: 'By default, the project''s default build.'}
    scenarioKeys:
      type: [array, 'null']
      minItems: 1
      maxItems: 50000
      items: {type: string}
    scenarioIds:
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
run_suite:
  type: object
  properties:
    idempotencyKey:
      type: [string, 'null']
      minLength: 1
      maxLength: 255
      description: Sending the same key again gives what the first call made.
    id: {type: string, format: uuid}
    agentConnectionId: {type: string, format: uuid}
    concurrency: {type: integer, minimum: 1, maximum: 500}
    label:
      type: [string, 'null']
      maxLength: 200
    repeats: {type: integer, minimum: 1, maximum: 5}
  required: [agentConnectionId, id]
  additionalProperties: false
run_plan:
  type: object
  properties:
    idempotencyKey:
      type: [string, 'null']
      minLength: 1
      maxLength: 255
      description: Sending the same key again gives what the first call made.
    id: {type: string, format: uuid}
    agentConnectionId: {type: string, format: uuid, description: 'By default, the plan''s.'}
    concurrency: {type: integer, minimum: 1, maximum: 500}
    label:
      type: [string, 'null']
      maxLength: 200
  required: [id]
  additionalProperties: false
cancel_run:
  type: object
  properties:
    id: {type: string, format: uuid}
  required: [id]
  additionalProperties: false
list_runs:
  type: object
  properties:
    cursor: {type: string, description: What the page before gave as its next cursor.}
    limit: {type: integer, default: 20, minimum: 1, maximum: 25}
    status:
      type: string
      enum: [QUEUED, RUNNING, DONE, CANCELED]
    verdict:
      type: string
      enum: [PASS, FAIL, INCONCLUSIVE]
    number: {type: integer, minimum: 1, maximum: 1000000000}
  additionalProperties: false
get_run:
  type: object
  properties:
    offset: {type: integer, default: 0, minimum: 0, maximum: 1000000, description: 'How many rows to skip, to read on.'}
    id: {type: string, format: uuid}
    waitSeconds: {type: integer, minimum: 0, maximum: 50, description: Wait up to this long for it to end.}
  required: [id]
  additionalProperties: false
get_attempt:
  type: object
  properties:
    offset: {type: integer, default: 0, minimum: 0, maximum: 1000000, description: 'How many rows to skip, to read on.'}
    testRunId: {type: string, format: uuid}
    attemptId: {type: string, format: uuid}
  required: [attemptId, testRunId]
  additionalProperties: false
compare_runs:
  type: object
  properties:
    offset: {type: integer, default: 0, minimum: 0, maximum: 1000000, description: 'How many rows to skip, to read on.'}
    base: {type: string, format: uuid, description: The earlier run.}
    head: {type: string, format: uuid, description: The later run.}
  required: [base, head]
  additionalProperties: false
list_evaluators:
  type: object
  properties:
    offset: {type: integer, default: 0, minimum: 0, maximum: 1000000, description: 'How many rows to skip, to read on.'}
  additionalProperties: false
start_evaluation:
  type: object
  properties:
    idempotencyKey:
      type: [string, 'null']
      minLength: 1
      maxLength: 255
      description: Sending the same key again gives what the first call made.
    evaluatorIds:
      type: [array, 'null']
      maxItems: 200
      items: {type: string, format: uuid}
    evaluatorWeights:
      type: object
      additionalProperties: {type: number, minimum: 0.0, maximum: 1000.0}
    caseThreshold: {type: number, minimum: 0.0, maximum: 1.0}
    passRateThreshold: {type: number, minimum: 0.0, maximum: 1.0}
    testRunId: {type: string, format: uuid}
  required: [testRunId]
  additionalProperties: false
list_evaluations:
  type: object
  properties:
    offset: {type: integer, default: 0, minimum: 0, maximum: 1000000, description: 'How many rows to skip, to read on.'}
    testRunId: {type: string, format: uuid}
  required: [testRunId]
  additionalProperties: false
get_evaluation:
  type: object
  properties:
    offset: {type: integer, default: 0, minimum: 0, maximum: 1000000, description: 'How many rows to skip, to read on.'}
    id: {type: string, format: uuid}
    waitSeconds: {type: integer, minimum: 0, maximum: 50, description: Wait up to this long for it to end.}
  required: [id]
  additionalProperties: false
get_report_link:
  type: object
  properties:
    lang:
      default: en
      enum: [en, es]
    id: {type: string, format: uuid}
  required: [id]
  additionalProperties: false
query_audit_log:
  type: object
  properties:
    cursor: {type: string, description: What the page before gave as its next cursor.}
    limit: {type: integer, default: 20, minimum: 1, maximum: 25}
    actor: {type: string, minLength: 1, maxLength: 200}
    action: {type: string, minLength: 1, maxLength: 200, description: 'Such as `run.queued`, or a prefix: `run.*`.'}
    resourceType: {type: string, minLength: 1, maxLength: 200}
    resourceId: {type: string, minLength: 1, maxLength: 200}
    subjectId: {type: string, minLength: 1, maxLength: 200, description: A run's id also finds its attempts and sandbox calls.}
    requestId: {type: string, minLength: 1, maxLength: 200}
    from: {type: string, minLength: 1, maxLength: 200, description: 'A position, a day (2027-03-03) or a time. UTC unless
        it has an offset.'}
    to: {type: string, minLength: 1, maxLength: 200, description: 'A position, a day (2027-03-03) or a time. UTC unless it
        has an offset.'}
  additionalProperties: false
