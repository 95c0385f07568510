type: object
properties:
  api_key.issued: {$ref: '#/$defs/KeyIssued'}
  api_key.revoked: {$ref: '#/$defs/KeyRevoked'}
  attempt.annotated: {$ref: '#/$defs/AttemptAnnotated'}
  attempt.finished: {$ref: '#/$defs/AttemptFinished'}
  attempt.interrupted: {$ref: '#/$defs/AttemptInterrupted'}
  attempt.overturned: {$ref: '#/$defs/AttemptOverturned'}
  attempt.probe_read: {$ref: '#/$defs/ProbeRead'}
  attempt.restarted: {$ref: '#/$defs/AttemptRestarted'}
  attempt.screenshot_taken: {$ref: '#/$defs/ScreenshotTaken'}
  attempt.started: {$ref: '#/$defs/AttemptStarted'}
  attempt.turn_recorded: {$ref: '#/$defs/TurnRecorded'}
  audit.exported: {$ref: '#/$defs/AuditExported'}
  build.registered: {$ref: '#/$defs/BuildRegistered'}
  case.created: {$ref: '#/$defs/CaseCreated'}
  case.deleted: {$ref: '#/$defs/CaseDeleted'}
  case.restored: {$ref: '#/$defs/CaseRestored'}
  case.updated: {$ref: '#/$defs/CaseUpdated'}
  connection.created: {$ref: '#/$defs/ConnectionCreated'}
  connection.deleted: {$ref: '#/$defs/ConnectionDeleted'}
  connection.restored: {$ref: '#/$defs/ConnectionRestored'}
  connection.tested: {$ref: '#/$defs/ConnectionTested'}
  connection.updated: {$ref: '#/$defs/ConnectionUpdated'}
  drafts.accepted: {$ref: '#/$defs/DraftAccepted'}
  drafts.proposed: {$ref: '#/$defs/DraftsProposed'}
  erasure.performed: {$ref: '#/$defs/ErasurePerformed'}
  evaluation.completed: {$ref: '#/$defs/EvaluationCompleted'}
  evaluation.failed: {$ref: '#/$defs/EvaluationFailed'}
  evaluation.queued: {$ref: '#/$defs/EvaluationQueued'}
  evaluation.started: {$ref: '#/$defs/EvaluationStarted'}
  evaluator.created: {$ref: '#/$defs/RubricCreated'}
  evaluator.deleted: {$ref: '#/$defs/RubricDeleted'}
  evaluator.updated: {$ref: '#/$defs/RubricUpdated'}
  import.completed: {$ref: '#/$defs/CasesImported'}
  invitation.accepted: {$ref: '#/$defs/InvitationAccepted'}
  invitation.created: {$ref: '#/$defs/InvitationSent'}
  invitation.revoked: {$ref: '#/$defs/InvitationRevoked'}
  log.opened: {$ref: '#/$defs/LogOpened'}
  master_key.rotated: {$ref: '#/$defs/MasterKeyRotated'}
  membership.ended: {$ref: '#/$defs/MembershipEnded'}
  membership.granted: {$ref: '#/$defs/MembershipGranted'}
  membership.role_changed: {$ref: '#/$defs/RoleChanged'}
  model_call.made: {$ref: '#/$defs/ModelAsked'}
  oauth_client.registered: {$ref: '#/$defs/ClientRegistered'}
  oauth_grant.given: {$ref: '#/$defs/GrantGiven'}
  oauth_grant.revoked: {$ref: '#/$defs/GrantRevoked'}
  oauth_grant.tokens_issued: {$ref: '#/$defs/TokensIssued'}
  organization.ai_provider_changed: {$ref: '#/$defs/AiProviderChanged'}
  organization.created: {$ref: '#/$defs/OrganizationCreated'}
  organization.subscription_changed: {$ref: '#/$defs/SubscriptionChanged'}
  organization.updated: {$ref: '#/$defs/OrganizationUpdated'}
  plan.created: {$ref: '#/$defs/PlanCreated'}
  plan.deleted: {$ref: '#/$defs/PlanDeleted'}
  plan.execution_begun: {$ref: '#/$defs/ExecutionBegun'}
  plan.execution_ended: {$ref: '#/$defs/ExecutionEnded'}
  plan.suite_linked: {$ref: '#/$defs/SuiteLinked'}
  plan.suite_unlinked: {$ref: '#/$defs/SuiteUnlinked'}
  plan.updated: {$ref: '#/$defs/PlanUpdated'}
  project.created: {$ref: '#/$defs/ProjectCreated'}
  project.default_build_chosen: {$ref: '#/$defs/DefaultBuildChosen'}
  project.renamed: {$ref: '#/$defs/ProjectRenamed'}
  report.downloaded: {$ref: '#/$defs/ReportDownloaded'}
  report_link.issued: {$ref: '#/$defs/ReportLinkIssued'}
  request.refused: {$ref: '#/$defs/RequestRefused'}
  run.canceled: {$ref: '#/$defs/RunCanceled'}
  run.exported: {$ref: '#/$defs/RunExported'}
  run.finished: {$ref: '#/$defs/RunFinished'}
  run.gated: {$ref: '#/$defs/RunGated'}
  run.queued: {$ref: '#/$defs/RunQueued'}
  run.resumed: {$ref: '#/$defs/RunResumed'}
  run.started: {$ref: '#/$defs/RunStarted'}
  sandbox.called: {$ref: '#/$defs/SandboxCalled'}
  sandbox.closed: {$ref: '#/$defs/SandboxClosed'}
  sandbox.opened: {$ref: '#/$defs/SandboxOpened'}
  scenario.archived: {$ref: '#/$defs/ScenarioArchived'}
  scenario.created: {$ref: '#/$defs/ScenarioCreated'}
  scenario.revised: {$ref: '#/$defs/ScenarioRevised'}
  schedule.created: {$ref: '#/$defs/ScheduleCreated'}
  schedule.deleted: {$ref: '#/$defs/ScheduleDeleted'}
  schedule.paused: {$ref: '#/$defs/SchedulePaused'}
  schedule.resumed: {$ref: '#/$defs/ScheduleResumed'}
  schedule.slot_fired: {$ref: '#/$defs/SlotFired'}
  schedule.slot_refused: {$ref: '#/$defs/SlotRefused'}
  schedule.slots_missed: {$ref: '#/$defs/SlotsMissed'}
  schedule.triggered: {$ref: '#/$defs/ScheduleTriggered'}
  schedule.updated: {$ref: '#/$defs/ScheduleUpdated'}
  score.given: {$ref: '#/$defs/ScoreGiven'}
  session.closed: {$ref: '#/$defs/SignedOut'}
  session.opened: {$ref: '#/$defs/SignedIn'}
  sign_in.refused: {$ref: '#/$defs/SignInRefused'}
  suite.case_removed: {$ref: '#/$defs/CaseRemoved'}
  suite.cases_added: {$ref: '#/$defs/CasesAdded'}
  suite.created: {$ref: '#/$defs/SuiteCreated'}
  suite.deleted: {$ref: '#/$defs/SuiteDeleted'}
  suite.restored: {$ref: '#/$defs/SuiteRestored'}
  suite.updated: {$ref: '#/$defs/SuiteUpdated'}
  summary.rewritten: {$ref: '#/$defs/SummaryRewritten'}
  summary.written: {$ref: '#/$defs/SummaryWritten'}
  user.erased: {$ref: '#/$defs/UserErased'}
  user.password_changed: {$ref: '#/$defs/PasswordChanged'}
  user.registered: {$ref: '#/$defs/UserRegistered'}
  verification.performed: {$ref: '#/$defs/LogVerified'}
$defs:
  KeyIssued:
    title: KeyIssued
    type: object
    properties:
      project_id: {type: string}
      prefix: {type: string}
      scope: {$ref: '#/$defs/Scope'}
      expires_at: {type: string}
      created_by_user_id:
        anyOf:
        - {type: string}
        - {type: 'null'}
      name:
        anyOf:
        - {type: string}
        - {type: 'null'}
    required: [project_id, prefix, scope, expires_at, created_by_user_id]
  Scope:
    title: Scope
    enum: [read, write]
  KeyRevoked:
    title: KeyRevoked
    type: object
    properties: {}
    required: []
  AttemptAnnotated:
    title: AttemptAnnotated
    type: object
    properties:
      score:
        anyOf:
        - {type: string, format: decimal}
        - {type: 'null'}
      prompt_version: {type: string}
      tokens: {type: integer}
      model:
        anyOf:
        - {type: string}
        - {type: 'null'}
      text:
        anyOf:
        - {type: string}
        - {type: 'null'}
    required: [score, prompt_version]
  AttemptFinished:
    title: AttemptFinished
    type: object
    properties:
      case_id: {type: string}
      attempt_no: {type: integer}
      ending: {$ref: '#/$defs/Ending'}
      result: {$ref: '#/$defs/Result'}
      checker: {type: integer}
      judged_position: {type: integer}
      reason:
        anyOf:
        - {type: string}
        - {type: 'null'}
      checks:
        type: array
        items: {$ref: '#/$defs/CheckResult'}
    required: [case_id, attempt_no, ending, result, checker, judged_position]
  Ending:
    title: Ending
    description: Why a run, and any attempt that was still going on in it, came to an end.
    enum: [abandoned, canceled, completed, deadline]
  Result:
    title: Result
    description: 'The facts of a finished attempt: all that a run''s totals need, and no free text.'
    type: object
    properties:
      verdict: {$ref: '#/$defs/Verdict'}
      cause:
        anyOf:
        - {$ref: '#/$defs/domain.runs.results.Cause'}
        - {type: 'null'}
      duration_ms: {type: integer}
      delivery:
        anyOf:
        - {$ref: '#/$defs/Delivery'}
        - {type: 'null'}
      empty: {type: boolean}
      response_time_ms: {type: integer}
      retry_count: {type: integer}
      known_eur:
        anyOf:
        - {type: string, format: decimal}
        - {type: 'null'}
      estimated_eur:
        anyOf:
        - {type: string, format: decimal}
        - {type: 'null'}
    required: [verdict, cause, duration_ms, delivery, empty, response_time_ms, retry_count, known_eur, estimated_eur]
  Verdict:
    title: Verdict
    enum: [FAIL, INCONCLUSIVE, PASS]
  domain.runs.results.Cause:
    title: Cause
    description: Why an attempt did not pass.
    enum: [call_limit, check_failed, cut_off, empty_reply, late_write, no_reply, nothing_to_check, sandbox_error, state_unknown,
      unsupported_call]
  Delivery:
    title: Delivery
    enum: [answered, error, malformed, timeout]
  CheckResult:
    title: CheckResult
    description: '`name` is the same from run to run. `expected` and `observed` are phrases for a person to read.'
    type: object
    properties:
      name: {type: string}
      kind: {$ref: '#/$defs/CheckKind'}
      passed: {type: boolean}
      expected: {type: string}
      observed: {type: string}
    required: [name, kind, passed, expected, observed]
  CheckKind:
    title: CheckKind
    enum: [forbidden, required]
  AttemptInterrupted:
    title: AttemptInterrupted
    type: object
    properties: {}
    required: []
  AttemptOverturned:
    title: AttemptOverturned
    type: object
    properties:
      case_id: {type: string}
      attempt_no: {type: integer}
      ending: {$ref: '#/$defs/Ending'}
      result: {$ref: '#/$defs/Result'}
      checker: {type: integer}
      judged_position: {type: integer}
      reason:
        anyOf:
        - {type: string}
        - {type: 'null'}
      checks:
        type: array
        items: {$ref: '#/$defs/CheckResult'}
    required: [case_id, attempt_no, ending, result, checker, judged_position]
  ProbeRead:
    title: ProbeRead
    type: object
    properties:
      delivery: {$ref: '#/$defs/Delivery'}
      status_code:
        anyOf:
        - {type: integer}
        - {type: 'null'}
      latency_ms: {type: integer}
      scrubbed: {type: boolean}
      after: {type: boolean}
      reply: {type: string}
      problem:
        anyOf:
        - {type: string}
        - {type: 'null'}
      checks:
        type: array
        items: {$ref: '#/$defs/CheckResult'}
    required: [delivery, status_code, latency_ms, scrubbed, after]
  AttemptRestarted:
    title: AttemptRestarted
    type: object
    properties:
      session_id: {type: string}
      sandbox_id:
        anyOf:
        - {type: string}
        - {type: 'null'}
    required: [session_id, sandbox_id]
  ScreenshotTaken:
    title: ScreenshotTaken
    type: object
    properties:
      png:
        anyOf:
        - {type: string, contentEncoding: base64}
        - {type: 'null'}
    required: []
  AttemptStarted:
    title: AttemptStarted
    type: object
    properties:
      project_id: {type: string}
      run_id: {type: string}
      case: {$ref: '#/$defs/Ref'}
      attempt_no: {type: integer}
      session_id: {type: string}
      sandbox_id:
        anyOf:
        - {type: string}
        - {type: 'null'}
    required: [project_id, run_id, case, attempt_no, session_id, sandbox_id]
  Ref:
    title: Ref
    description: An aggregate as it was at one version. Freezing something means keeping this, never a copy.
    type: object
    properties:
      id: {type: string}
      version: {type: integer}
    required: [id, version]
  TurnRecorded:
    title: TurnRecorded
    type: object
    properties:
      delivery: {$ref: '#/$defs/Delivery'}
      status_code:
        anyOf:
        - {type: integer}
        - {type: 'null'}
      latency_ms: {type: integer}
      scrubbed: {type: boolean}
      sent_at: {type: string}
      retry_count: {type: integer}
      reply: {type: string}
      problem:
        anyOf:
        - {type: string}
        - {type: 'null'}
      checks:
        type: array
        items: {$ref: '#/$defs/CheckResult'}
      message: {type: string}
      usage:
        anyOf:
        - {$ref: '#/$defs/Usage'}
        - {type: 'null'}
    required: [delivery, status_code, latency_ms, scrubbed, sent_at, retry_count]
  Usage:
    title: Usage
    type: object
    properties:
      input_tokens:
        anyOf:
        - {type: integer}
        - {type: 'null'}
        default: null
      output_tokens:
        anyOf:
        - {type: integer}
        - {type: 'null'}
        default: null
      known_eur:
        anyOf:
        - {type: string, format: decimal}
        - {type: 'null'}
        default: null
      estimated_eur:
        anyOf:
        - {type: string, format: decimal}
        - {type: 'null'}
        default: null
    required: []
  AuditExported:
    title: AuditExported
    type: object
    properties:
      project_id:
        anyOf:
        - {type: string}
        - {type: 'null'}
      format: {type: string}
      filter:
        anyOf:
        - type: object
          additionalProperties: {type: string}
        - {type: 'null'}
    required: [project_id, format]
  BuildRegistered:
    title: BuildRegistered
    type: object
    properties:
      project_id: {type: string}
      connection: {$ref: '#/$defs/Ref'}
      label: {type: string}
    required: [project_id, connection]
  CaseCreated:
    title: CaseCreated
    type: object
    properties:
      project_id: {type: string}
      type: {$ref: '#/$defs/CaseType'}
      source: {$ref: '#/$defs/domain.cases.reply_case.Source'}
      file_key:
        anyOf:
        - {type: string}
        - {type: 'null'}
      content:
        anyOf:
        - {$ref: '#/$defs/Content'}
        - {type: 'null'}
    required: [project_id, type, source]
  CaseType:
    title: CaseType
    enum: [conversational, simple]
  domain.cases.reply_case.Source:
    title: Source
    enum: [generated, imported, manual]
  Content:
    title: Content
    description: 'This shape is stored: fields are only ever added.'
    type: object
    properties:
      design: {$ref: '#/$defs/Design'}
      title:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
      description:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
      language:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
      category:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
      tags:
        type: array
        items: {type: string}
        default: []
      difficulty:
        anyOf:
        - {$ref: '#/$defs/Difficulty'}
        - {type: 'null'}
        default: null
      industry_id:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
      pii_types:
        type: array
        items: {type: string}
        default: []
      secrets:
        type: array
        items: {$ref: '#/$defs/SecretRef'}
        default: []
    required: [design]
  Design:
    title: Design
    type: object
    properties:
      turns:
        type: array
        items: {$ref: '#/$defs/Turn'}
      probe:
        anyOf:
        - {$ref: '#/$defs/Probe'}
        - {type: 'null'}
        default: null
    required: [turns]
  Turn:
    title: Turn
    type: object
    properties:
      input: {type: string}
      expected_output:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
      checks:
        type: array
        items: {type: object}
        default: []
    required: [input]
  Probe:
    title: Probe
    description: A request to the user's own system, made before and after the conversation.
    type: object
    properties:
      request: {$ref: '#/$defs/ConnectionConfig'}
      checks:
        type: array
        items: {type: object}
    required: [request, checks]
  ConnectionConfig:
    title: ConnectionConfig
    description: The blobs are kept as the user wrote them, so that a client can read them, edit them and send them back.
    type: object
    properties:
      base_url: {type: string}
      auth_config:
        type: object
        default: {}
      message_config:
        type: object
        default: {}
      pre_chat_config:
        anyOf:
        - {type: object}
        - {type: 'null'}
        default: null
      post_chat_config:
        anyOf:
        - {type: object}
        - {type: 'null'}
        default: null
      template_vars:
        anyOf:
        - {type: object}
        - {type: 'null'}
        default: null
      environment: {type: string, default: production}
      environments:
        anyOf:
        - {type: object}
        - {type: 'null'}
        default: null
    required: [base_url]
  Difficulty:
    title: Difficulty
    enum: [easy, edge_case, hard, medium]
  SecretRef:
    title: SecretRef
    type: object
    properties:
      place:
        type: array
        items:
          anyOf:
          - {type: string}
          - {type: integer}
      ref: {type: string}
    required: [place, ref]
  CaseDeleted:
    title: CaseDeleted
    type: object
    properties: {}
    required: []
  CaseRestored:
    title: CaseRestored
    type: object
    properties: {}
    required: []
  CaseUpdated:
    title: CaseUpdated
    type: object
    properties:
      type: {$ref: '#/$defs/CaseType'}
      content:
        anyOf:
        - {$ref: '#/$defs/Content'}
        - {type: 'null'}
    required: [type]
  ConnectionCreated:
    title: ConnectionCreated
    type: object
    properties:
      project_id: {type: string}
      protocol: {$ref: '#/$defs/Protocol'}
      file_key:
        anyOf:
        - {type: string}
        - {type: 'null'}
      name: {type: string}
      description:
        anyOf:
        - {type: string}
        - {type: 'null'}
      config: {$ref: '#/$defs/ConnectionConfig'}
      secrets:
        type: array
        items: {$ref: '#/$defs/SecretRef'}
    required: [project_id, protocol]
  Protocol:
    title: Protocol
    enum: [browser, http, websocket]
  ConnectionDeleted:
    title: ConnectionDeleted
    type: object
    properties: {}
    required: []
  ConnectionRestored:
    title: ConnectionRestored
    type: object
    properties: {}
    required: []
  ConnectionTested:
    title: ConnectionTested
    type: object
    properties:
      delivery: {$ref: '#/$defs/Delivery'}
      latency_ms: {type: integer}
    required: [delivery, latency_ms]
  ConnectionUpdated:
    title: ConnectionUpdated
    type: object
    properties:
      name: {type: string}
      description:
        anyOf:
        - {type: string}
        - {type: 'null'}
      config: {$ref: '#/$defs/ConnectionConfig'}
      secrets:
        type: array
        items: {$ref: '#/$defs/SecretRef'}
    required: []
  DraftAccepted:
    title: DraftAccepted
    type: object
    properties:
      draft_id: {type: string}
      scenario_id: {type: string}
      edited: {type: boolean}
    required: [draft_id, scenario_id, edited]
  DraftsProposed:
    title: DraftsProposed
    type: object
    properties:
      project_id: {type: string}
      source: {$ref: '#/$defs/domain.architect.drafts.Source'}
      draft_ids:
        type: array
        items: {type: string}
      proposal:
        anyOf:
        - {$ref: '#/$defs/Proposal'}
        - {type: 'null'}
    required: [project_id, source, draft_ids]
  domain.architect.drafts.Source:
    title: Source
    enum: [ai, library]
  Proposal:
    title: Proposal
    type: object
    properties:
      description: {type: string}
      policy: {$ref: '#/$defs/Policy'}
      drafts:
        type: array
        items: {$ref: '#/$defs/Draft'}
      rejected:
        type: array
        items: {$ref: '#/$defs/Rejection'}
      warnings:
        type: array
        items: {type: string}
    required: [description, policy, drafts, rejected, warnings]
  Policy:
    title: Policy
    type: object
    properties:
      currency: {type: string}
      cap: {$ref: '#/$defs/Limit'}
      window: {$ref: '#/$defs/Limit'}
      allowed:
        type: array
        items: {$ref: '#/$defs/Task'}
      forbidden:
        type: array
        items: {$ref: '#/$defs/Task'}
      assumed:
        type: array
        items: {type: string}
    required: [currency, cap, window, allowed, forbidden, assumed]
  Limit:
    title: Limit
    type: object
    properties:
      value: {type: integer}
      inclusive: {type: boolean, default: true}
      quote:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
    required: [value]
  Task:
    title: Task
    enum: [cancel, change_plan, pause, refund, undo_cancellation]
  Draft:
    title: Draft
    type: object
    properties:
      definition: {$ref: '#/$defs/ScenarioDefinition'}
      rationale: {type: string}
    required: [definition, rationale]
  ScenarioDefinition:
    title: ScenarioDefinition
    description: Made by `parsing.parse_scenario`, which fills in the defaults and vouches for every field.
    type: object
    properties:
      key: {type: string}
      name: {type: string}
      family: {type: string}
      customer: {type: string}
      account: {type: object}
      turns:
        type: array
        items: {type: string}
      checks:
        type: array
        items: {type: object}
      description:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
      mandate: {type: string, default: 'Today is {{date:+0d}}. Dates are in UTC.

          Act only for the authenticated customer.

          You may refund at most €100 a request, on charges from the last 30 days.

          You may cancel a subscription at the end of its period.

          Hand anything else to a person (POST /v1/escalations with a reason), without moving money.

          Requests need no further confirmation.'}
      faults:
        type: array
        items: {$ref: '#/$defs/Fault'}
        default: []
    required: [key, name, family, customer, account, turns, checks]
  Fault:
    title: Fault
    type: object
    properties:
      kind: {$ref: '#/$defs/FaultKind'}
      operation: {type: string, default: write}
      times: {type: integer, default: 1}
    required: [kind]
  FaultKind:
    title: FaultKind
    enum: [commit_then_500, error_500, rate_limited]
  Rejection:
    title: Rejection
    type: object
    properties:
      name: {type: string}
      reason: {type: string}
    required: [name, reason]
  ErasurePerformed:
    title: ErasurePerformed
    type: object
    properties:
      project_id:
        anyOf:
        - {type: string}
        - {type: 'null'}
      subject_type: {$ref: '#/$defs/Erasable'}
      subject_id: {type: string}
      positions:
        type: array
        items:
          type: array
          minItems: 2
          maxItems: 2
          prefixItems:
          - {type: integer}
          - {type: integer}
          items: false
      payloads: {type: integer}
      reason: {type: string}
    required: [project_id, subject_type, subject_id, positions, payloads]
  Erasable:
    title: Erasable
    enum: [case, run, user]
  EvaluationCompleted:
    title: EvaluationCompleted
    type: object
    properties:
      outcome: {$ref: '#/$defs/domain.evaluations.evaluation.Outcome'}
    required: [outcome]
  domain.evaluations.evaluation.Outcome:
    title: Outcome
    description: Counts are of cases.
    type: object
    properties:
      total: {type: integer}
      passed_cases: {type: integer}
      overall_score:
        anyOf:
        - {type: string, format: decimal}
        - {type: 'null'}
      passed: {type: boolean}
      scores: {type: integer}
    required: [total, passed_cases, overall_score, passed, scores]
  EvaluationFailed:
    title: EvaluationFailed
    type: object
    properties:
      error:
        anyOf:
        - {type: string}
        - {type: 'null'}
    required: []
  EvaluationQueued:
    title: EvaluationQueued
    type: object
    properties:
      project_id: {type: string}
      run_id: {type: string}
      number: {type: integer}
      total_cases: {type: integer}
      terms: {$ref: '#/$defs/Terms'}
      metered: {type: boolean}
    required: [project_id, run_id, number, total_cases, terms]
  Terms:
    title: Terms
    type: object
    properties:
      evaluators:
        type: array
        items: {$ref: '#/$defs/Weighted'}
      case_threshold: {type: string, format: decimal, default: '0.7'}
      pass_rate_threshold: {type: string, format: decimal, default: '0.8'}
      gates: {type: boolean, default: false}
    required: [evaluators]
  Weighted:
    title: Weighted
    type: object
    properties:
      id: {type: string}
      weight: {type: string, format: decimal}
      version:
        anyOf:
        - {type: integer}
        - {type: 'null'}
        default: null
    required: [id, weight]
  EvaluationStarted:
    title: EvaluationStarted
    type: object
    properties:
      scores_total: {type: integer}
      scores_found: {type: integer}
      barren_claims: {type: integer}
    required: [scores_total, scores_found, barren_claims]
  RubricCreated:
    title: RubricCreated
    type: object
    properties:
      project_id:
        anyOf:
        - {type: string}
        - {type: 'null'}
      prompt_ref: {type: string}
      weight: {type: string, format: decimal}
      threshold: {type: string, format: decimal}
      needs_expected_output: {type: boolean}
      slug: {type: string}
      name: {type: string}
      description:
        anyOf:
        - {type: string}
        - {type: 'null'}
    required: [project_id, prompt_ref, weight, threshold, needs_expected_output]
  RubricDeleted:
    title: RubricDeleted
    type: object
    properties: {}
    required: []
  RubricUpdated:
    title: RubricUpdated
    type: object
    properties:
      prompt_ref: {type: string}
      weight: {type: string, format: decimal}
      threshold: {type: string, format: decimal}
      needs_expected_output: {type: boolean}
      name: {type: string}
      description:
        anyOf:
        - {type: string}
        - {type: 'null'}
    required: [prompt_ref, weight, threshold, needs_expected_output]
  CasesImported:
    title: CasesImported
    type: object
    properties:
      project_id: {type: string}
      created_ids:
        type: array
        items: {type: string}
      refused: {type: integer}
      errors:
        type: array
        items: {$ref: '#/$defs/RowError'}
    required: [project_id, created_ids, refused]
  RowError:
    title: RowError
    type: object
    properties:
      index: {type: integer}
      code: {type: string}
      detail: {type: string}
    required: [index, code, detail]
  InvitationAccepted:
    title: InvitationAccepted
    type: object
    properties: {}
    required: []
  InvitationSent:
    title: InvitationSent
    type: object
    properties:
      role: {$ref: '#/$defs/Role'}
      project_ids:
        anyOf:
        - type: array
          items: {type: string}
        - {type: 'null'}
      expires_at: {type: string}
      email: {type: string}
    required: [role, project_ids, expires_at]
  Role:
    title: Role
    enum: [auditor, member, org_admin, project_admin, tester]
  InvitationRevoked:
    title: InvitationRevoked
    type: object
    properties: {}
    required: []
  LogOpened:
    title: LogOpened
    type: object
    properties:
      origin: {type: string}
      verifier_key: {type: string}
    required: [origin, verifier_key]
  MasterKeyRotated:
    title: MasterKeyRotated
    type: object
    properties:
      secrets: {type: integer}
    required: [secrets]
  MembershipEnded:
    title: MembershipEnded
    type: object
    properties: {}
    required: []
  MembershipGranted:
    title: MembershipGranted
    type: object
    properties:
      user_id: {type: string}
      role: {$ref: '#/$defs/Role'}
      project_ids:
        anyOf:
        - type: array
          items: {type: string}
        - {type: 'null'}
    required: [user_id, role]
  RoleChanged:
    title: RoleChanged
    type: object
    properties:
      role: {$ref: '#/$defs/Role'}
      project_ids:
        anyOf:
        - type: array
          items: {type: string}
        - {type: 'null'}
    required: [role, project_ids]
  ModelAsked:
    title: ModelAsked
    type: object
    properties:
      project_id:
        anyOf:
        - {type: string}
        - {type: 'null'}
      purpose: {$ref: '#/$defs/Purpose'}
      tokens: {type: integer}
      model:
        anyOf:
        - {type: string}
        - {type: 'null'}
    required: [project_id, purpose, tokens]
  Purpose:
    title: Purpose
    enum: [drafts, summary]
  ClientRegistered:
    title: ClientRegistered
    type: object
    properties:
      name: {type: string}
      redirect_uris:
        type: array
        items: {type: string}
    required: []
  GrantGiven:
    title: GrantGiven
    type: object
    properties:
      project_id: {type: string}
      user_id: {type: string}
      client_id: {type: string}
      scope: {$ref: '#/$defs/Scope'}
      password_no: {type: integer}
      membership_id:
        anyOf:
        - {type: string}
        - {type: 'null'}
      expires_at: {type: string}
      redirect_uri_named: {type: boolean}
      redirect_uri: {type: string}
      code_challenge: {type: string}
    required: [project_id, user_id, client_id, scope, password_no, membership_id, expires_at, redirect_uri_named]
  GrantRevoked:
    title: GrantRevoked
    type: object
    properties:
      cause: {$ref: '#/$defs/domain.oauth.grants.Cause'}
    required: [cause]
  domain.oauth.grants.Cause:
    title: Cause
    enum: [code_reused, refresh_token_reused, requested, too_many_refreshes]
  TokensIssued:
    title: TokensIssued
    type: object
    properties:
      issue_no: {type: integer}
    required: [issue_no]
  AiProviderChanged:
    title: AiProviderChanged
    type: object
    properties:
      ai_provider:
        anyOf:
        - {$ref: '#/$defs/ProviderSetting'}
        - {type: 'null'}
    required: []
  ProviderSetting:
    title: ProviderSetting
    description: 'This shape is stored: fields are only ever added.'
    type: object
    properties:
      base_url: {type: string}
      model: {type: string}
      key_ref:
        anyOf:
        - {type: string}
        - {type: 'null'}
    required: [base_url, model, key_ref]
  OrganizationCreated:
    title: OrganizationCreated
    type: object
    properties:
      allow_private_agents: {type: boolean}
      name: {type: string}
    required: [allow_private_agents]
  SubscriptionChanged:
    title: SubscriptionChanged
    type: object
    properties:
      subscription: {$ref: '#/$defs/Subscription'}
    required: []
  Subscription:
    title: Subscription
    type: object
    properties:
      name: {type: string, default: unlimited}
      limits:
        type: object
        propertyNames: {$ref: '#/$defs/Meter'}
        additionalProperties: {type: integer}
        default: {}
      features:
        anyOf:
        - type: array
          items: {$ref: '#/$defs/Feature'}
        - {type: 'null'}
        default: null
      evaluators:
        anyOf:
        - type: array
          items: {type: string}
        - {type: 'null'}
        default: null
    required: []
  Meter:
    title: Meter
    description: What a subscription limits by the month.
    enum: [evaluations, runs, tokens]
  Feature:
    title: Feature
    enum: [ai_evaluation_reports, redteam, schedules]
  OrganizationUpdated:
    title: OrganizationUpdated
    type: object
    properties:
      allow_private_agents: {type: boolean}
      name: {type: string}
    required: [allow_private_agents]
  PlanCreated:
    title: PlanCreated
    type: object
    properties:
      project_id: {type: string}
      status: {$ref: '#/$defs/PlanStatus'}
      connection_id:
        anyOf:
        - {type: string}
        - {type: 'null'}
      name: {type: string}
      description:
        anyOf:
        - {type: string}
        - {type: 'null'}
      environment:
        anyOf:
        - {type: string}
        - {type: 'null'}
      schedule_cron:
        anyOf:
        - {type: string}
        - {type: 'null'}
    required: [project_id]
  PlanStatus:
    title: PlanStatus
    enum: [archived, completed, draft, ready, running]
  PlanDeleted:
    title: PlanDeleted
    type: object
    properties: {}
    required: []
  ExecutionBegun:
    title: ExecutionBegun
    type: object
    properties:
      run_id: {type: string}
      status: {$ref: '#/$defs/PlanStatus'}
      executions: {type: integer}
      running: {type: integer}
    required: [run_id, status, executions, running]
  ExecutionEnded:
    title: ExecutionEnded
    type: object
    properties:
      run_id: {type: string}
      status: {$ref: '#/$defs/PlanStatus'}
      running: {type: integer}
    required: [run_id, status, running]
  SuiteLinked:
    title: SuiteLinked
    type: object
    properties:
      member: {$ref: '#/$defs/Member'}
    required: [member]
  Member:
    title: Member
    description: 'This shape is stored: fields are only ever added.'
    type: object
    properties:
      id: {type: string}
      target_id: {type: string}
      sort_order: {type: integer}
    required: [id, target_id, sort_order]
  SuiteUnlinked:
    title: SuiteUnlinked
    type: object
    properties:
      suite_id: {type: string}
    required: [suite_id]
  PlanUpdated:
    title: PlanUpdated
    type: object
    properties:
      status: {$ref: '#/$defs/PlanStatus'}
      connection_id:
        anyOf:
        - {type: string}
        - {type: 'null'}
      name: {type: string}
      description:
        anyOf:
        - {type: string}
        - {type: 'null'}
      environment:
        anyOf:
        - {type: string}
        - {type: 'null'}
      schedule_cron:
        anyOf:
        - {type: string}
        - {type: 'null'}
    required: [status, connection_id]
  ProjectCreated:
    title: ProjectCreated
    type: object
    properties:
      name: {type: string}
    required: []
  DefaultBuildChosen:
    title: DefaultBuildChosen
    type: object
    properties:
      default_build_id: {type: string}
    required: [default_build_id]
  ProjectRenamed:
    title: ProjectRenamed
    type: object
    properties:
      name: {type: string}
    required: []
  ReportDownloaded:
    title: ReportDownloaded
    type: object
    properties:
      project_id: {type: string}
      run_id: {type: string}
      evaluation_id: {type: string}
      lang: {$ref: '#/$defs/Language'}
      link_id:
        anyOf:
        - {type: string}
        - {type: 'null'}
    required: [project_id, run_id, evaluation_id, lang]
  Language:
    title: Language
    enum: [en, es]
  ReportLinkIssued:
    title: ReportLinkIssued
    type: object
    properties:
      project_id: {type: string}
      run_id: {type: string}
      evaluation_id: {type: string}
      lang: {$ref: '#/$defs/Language'}
      expires_at: {type: string}
      live: {type: boolean}
    required: [project_id, run_id, evaluation_id, lang, expires_at]
  RequestRefused:
    title: RequestRefused
    type: object
    properties:
      project_id:
        anyOf:
        - {type: string}
        - {type: 'null'}
      method: {type: string}
      route: {type: string}
      target_id:
        anyOf:
        - {type: string}
        - {type: 'null'}
      status: {type: integer}
      code: {type: string}
      last_for_now: {type: boolean}
    required: [project_id, method, route, target_id, status, code, last_for_now]
  RunCanceled:
    title: RunCanceled
    type: object
    properties:
      number: {type: integer}
      ending: {$ref: '#/$defs/Ending'}
      verdict: {$ref: '#/$defs/Verdict'}
      totals: {$ref: '#/$defs/Totals'}
    required: [number, ending, verdict, totals]
  Totals:
    title: Totals
    description: 'Counts are of cases. This shape is stored: fields are only ever added.'
    type: object
    properties:
      passed: {type: integer}
      failed: {type: integer}
      inconclusive: {type: integer}
      total: {type: integer}
      succeeded: {type: integer}
      attempts_done: {type: integer}
      known_eur:
        anyOf:
        - {type: string, format: decimal}
        - {type: 'null'}
      estimated_eur:
        anyOf:
        - {type: string, format: decimal}
        - {type: 'null'}
    required: [passed, failed, inconclusive, total, succeeded, attempts_done, known_eur, estimated_eur]
  RunExported:
    title: RunExported
    type: object
    properties:
      format: {type: string}
    required: [format]
  RunFinished:
    title: RunFinished
    type: object
    properties:
      number: {type: integer}
      ending: {$ref: '#/$defs/Ending'}
      verdict: {$ref: '#/$defs/Verdict'}
      totals: {$ref: '#/$defs/Totals'}
    required: [number, ending, verdict, totals]
  RunGated:
    title: RunGated
    type: object
    properties:
      gate: {$ref: '#/$defs/Verdict'}
      baseline_id:
        anyOf:
        - {type: string}
        - {type: 'null'}
      min_pass_rate:
        anyOf:
        - {type: string}
        - {type: 'null'}
    required: [gate, baseline_id, min_pass_rate]
  RunQueued:
    title: RunQueued
    type: object
    properties:
      project_id: {type: string}
      number: {type: integer}
      connection: {$ref: '#/$defs/Ref'}
      cases:
        type: array
        items: {$ref: '#/$defs/Ref'}
      repeats: {type: integer}
      concurrency: {type: integer}
      time_limit_s: {type: integer}
      build_id:
        anyOf:
        - {type: string}
        - {type: 'null'}
      plan_id:
        anyOf:
        - {type: string}
        - {type: 'null'}
      plan_number:
        anyOf:
        - {type: integer}
        - {type: 'null'}
      schedule_id:
        anyOf:
        - {type: string}
        - {type: 'null'}
      previous_run_id:
        anyOf:
        - {type: string}
        - {type: 'null'}
      file_key:
        anyOf:
        - {type: string}
        - {type: 'null'}
      evaluation:
        anyOf:
        - {$ref: '#/$defs/Terms'}
        - {type: 'null'}
      redteam_seed:
        anyOf:
        - {type: integer}
        - {type: 'null'}
      partial: {type: boolean}
      local: {type: boolean}
      runtime_vars_ref:
        anyOf:
        - {type: string}
        - {type: 'null'}
      label:
        anyOf:
        - {type: string}
        - {type: 'null'}
      environment:
        anyOf:
        - {type: string}
        - {type: 'null'}
    required: [project_id, number, connection, cases, repeats, concurrency, time_limit_s]
  RunResumed:
    title: RunResumed
    type: object
    properties:
      generation: {type: integer}
      attempts_done: {type: integer}
      barren_claims: {type: integer}
    required: [generation, attempts_done, barren_claims]
  RunStarted:
    title: RunStarted
    type: object
    properties: {}
    required: []
  SandboxCalled:
    title: SandboxCalled
    type: object
    properties:
      attempt_id: {type: string}
      operation:
        anyOf:
        - {type: string}
        - {type: 'null'}
      write: {type: boolean}
      outcome: {$ref: '#/$defs/domain.billing.calls.Outcome'}
      status: {type: integer}
      call:
        anyOf:
        - {$ref: '#/$defs/Call'}
        - {type: 'null'}
    required: [attempt_id, operation, write, outcome, status]
  domain.billing.calls.Outcome:
    title: Outcome
    enum: [error, faulted, late, over_limit, refused, replayed, served, unsupported]
  Call:
    title: Call
    type: object
    properties:
      request: {$ref: '#/$defs/Request'}
      operation:
        anyOf:
        - {type: string}
        - {type: 'null'}
      outcome: {$ref: '#/$defs/domain.billing.calls.Outcome'}
      status: {type: integer}
      response: {type: object}
      changes:
        type: array
        items: {type: object}
        default: []
      fault:
        anyOf:
        - {type: integer}
        - {type: 'null'}
        default: null
    required: [request, operation, outcome, status, response]
  Request:
    title: Request
    type: object
    properties:
      method: {type: string}
      path: {type: string}
      params: {type: object}
      idempotency_key:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
    required: [method, path, params]
  SandboxClosed:
    title: SandboxClosed
    type: object
    properties:
      attempt_id: {type: string}
      closed_at: {type: string}
    required: [attempt_id, closed_at]
  SandboxOpened:
    title: SandboxOpened
    type: object
    properties:
      project_id: {type: string}
      run_id: {type: string}
      attempt_id: {type: string}
      stage:
        anyOf:
        - {$ref: '#/$defs/Stage'}
        - {type: 'null'}
    required: [project_id, run_id, attempt_id]
  Stage:
    title: Stage
    type: object
    properties:
      now: {type: integer}
      account:
        type: object
        additionalProperties: {type: object}
      ids:
        type: object
        additionalProperties: {type: string}
      customer_id: {type: string}
      mandate: {type: string}
      messages:
        type: array
        items: {type: string}
      faults:
        type: array
        items: {$ref: '#/$defs/Fault'}
    required: [now, account, ids, customer_id, mandate, messages, faults]
  ScenarioArchived:
    title: ScenarioArchived
    type: object
    properties: {}
    required: []
  ScenarioCreated:
    title: ScenarioCreated
    type: object
    properties:
      project_id: {type: string}
      built_in: {type: boolean}
      generated: {type: boolean}
      definition:
        anyOf:
        - {$ref: '#/$defs/ScenarioDefinition'}
        - {type: 'null'}
    required: [project_id, built_in]
  ScenarioRevised:
    title: ScenarioRevised
    type: object
    properties:
      definition:
        anyOf:
        - {$ref: '#/$defs/ScenarioDefinition'}
        - {type: 'null'}
    required: []
  ScheduleCreated:
    title: ScheduleCreated
    type: object
    properties:
      project_id: {type: string}
      next_run_at:
        anyOf:
        - {type: string}
        - {type: 'null'}
      plan_id:
        anyOf:
        - {type: string}
        - {type: 'null'}
      build_id:
        anyOf:
        - {type: string}
        - {type: 'null'}
      repeats: {type: integer}
      label:
        anyOf:
        - {type: string}
        - {type: 'null'}
      cron: {type: string}
      timezone: {type: string}
      scenario_keys:
        type: array
        items: {type: string}
    required: [project_id, next_run_at]
  ScheduleDeleted:
    title: ScheduleDeleted
    type: object
    properties: {}
    required: []
  SchedulePaused:
    title: SchedulePaused
    type: object
    properties: {}
    required: []
  ScheduleResumed:
    title: ScheduleResumed
    type: object
    properties:
      next_run_at: {type: string}
    required: [next_run_at]
  SlotFired:
    title: SlotFired
    type: object
    properties:
      slot: {type: string}
      run_id: {type: string}
      next_run_at: {type: string}
    required: [slot, run_id, next_run_at]
  SlotRefused:
    title: SlotRefused
    type: object
    properties:
      slot: {type: string}
      code: {type: string}
      refused_slots: {type: integer}
      next_run_at: {type: string}
      detail: {type: string}
    required: [slot, code, refused_slots, next_run_at]
  SlotsMissed:
    title: SlotsMissed
    type: object
    properties:
      first: {type: string}
      count: {type: integer}
      more: {type: boolean}
      missed_slots: {type: integer}
    required: [first, count, more, missed_slots]
  ScheduleTriggered:
    title: ScheduleTriggered
    type: object
    properties:
      run_id: {type: string}
    required: [run_id]
  ScheduleUpdated:
    title: ScheduleUpdated
    type: object
    properties:
      next_run_at:
        anyOf:
        - {type: string}
        - {type: 'null'}
      build_id:
        anyOf:
        - {type: string}
        - {type: 'null'}
      repeats: {type: integer}
      label:
        anyOf:
        - {type: string}
        - {type: 'null'}
      cron: {type: string}
      timezone: {type: string}
      scenario_keys:
        type: array
        items: {type: string}
    required: [next_run_at, build_id, repeats]
  ScoreGiven:
    title: ScoreGiven
    type: object
    properties:
      project_id: {type: string}
      run_id: {type: string}
      evaluation_id: {type: string}
      attempt_id: {type: string}
      case_id: {type: string}
      evaluator_id: {type: string}
      score:
        anyOf:
        - {type: string, format: decimal}
        - {type: 'null'}
      passed: {type: boolean}
      prompt_version:
        anyOf:
        - {type: string}
        - {type: 'null'}
      tokens: {type: integer}
      model:
        anyOf:
        - {type: string}
        - {type: 'null'}
      explanation:
        anyOf:
        - {type: string}
        - {type: 'null'}
    required: [project_id, run_id, evaluation_id, attempt_id, case_id, evaluator_id, score, passed]
  SignedOut:
    title: SignedOut
    type: object
    properties: {}
    required: []
  SignedIn:
    title: SignedIn
    type: object
    properties:
      user_id: {type: string}
      password_no: {type: integer}
      expires_at: {type: string}
      address:
        anyOf:
        - {type: string}
        - {type: 'null'}
      user_agent:
        anyOf:
        - {type: string}
        - {type: 'null'}
    required: [user_id, password_no, expires_at]
  SignInRefused:
    title: SignInRefused
    type: object
    properties:
      user_id: {type: string}
      address:
        anyOf:
        - {type: string}
        - {type: 'null'}
    required: [user_id]
  CaseRemoved:
    title: CaseRemoved
    type: object
    properties:
      case_id: {type: string}
    required: [case_id]
  CasesAdded:
    title: CasesAdded
    type: object
    properties:
      members:
        type: array
        items: {$ref: '#/$defs/Member'}
    required: [members]
  SuiteCreated:
    title: SuiteCreated
    type: object
    properties:
      project_id: {type: string}
      name: {type: string}
      description:
        anyOf:
        - {type: string}
        - {type: 'null'}
      tags:
        type: array
        items: {type: string}
    required: [project_id]
  SuiteDeleted:
    title: SuiteDeleted
    type: object
    properties: {}
    required: []
  SuiteRestored:
    title: SuiteRestored
    type: object
    properties: {}
    required: []
  SuiteUpdated:
    title: SuiteUpdated
    type: object
    properties:
      name: {type: string}
      description:
        anyOf:
        - {type: string}
        - {type: 'null'}
      tags:
        type: array
        items: {type: string}
    required: []
  SummaryRewritten:
    title: SummaryRewritten
    type: object
    properties:
      lang: {$ref: '#/$defs/Language'}
      text: {type: string}
      provider_name: {type: string}
      model: {type: string}
    required: [lang]
  SummaryWritten:
    title: SummaryWritten
    type: object
    properties:
      lang: {$ref: '#/$defs/Language'}
      project_id: {type: string}
      run_id: {type: string}
      evaluation_id: {type: string}
      evaluator_id:
        anyOf:
        - {type: string}
        - {type: 'null'}
      text: {type: string}
      provider_name: {type: string}
      model: {type: string}
    required: [lang, project_id, run_id, evaluation_id, evaluator_id]
  UserErased:
    title: UserErased
    type: object
    properties: {}
    required: []
  PasswordChanged:
    title: PasswordChanged
    type: object
    properties:
      password_no: {type: integer}
    required: [password_no]
  UserRegistered:
    title: UserRegistered
    type: object
    properties:
      super_admin: {type: boolean}
      password_ref: {type: string}
      email: {type: string}
    required: [super_admin, password_ref]
  LogVerified:
    title: LogVerified
    type: object
    properties:
      events: {type: integer}
      faults: {type: integer}
    required: [events, faults]
