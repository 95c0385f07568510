$schema: http://json-schema.org/draft-07/schema#
title: Testigo run
type: object
description: A test run, for `testigo run`.
properties:
  name: {type: string, description: What this file is known by from run to run., maxLength: 200}
  label:
    type: [string, integer]
    description: A note on the run, such as ${GITHUB_SHA}.
  agent:
    type: object
    description: How to reach the agent. ${NAME} and ${NAME:-default} come from the environment.
    properties:
      url: {type: string, description: The agent's address.}
      protocol:
        type: string
        description: The default follows the URL's scheme.
        examples: [http, websocket, browser]
      auth:
        type: object
        description: The agent's credentials.
        properties:
          type:
            type: string
            description: The kind of credential.
            examples: [none, bearer, basic, api_key, oauth2]
          token: {type: string, description: 'bearer: the token.'}
          username: {type: string, description: 'basic: the user.'}
          password: {type: string, description: 'basic: the password.'}
          name: {type: string, description: 'api_key: the header or parameter.'}
          value: {type: string, description: 'api_key: the key.'}
          in:
            type: string
            description: 'api_key: where it goes.'
            examples: [header, query]
          token_url: {type: string, description: 'oauth2: where tokens come from.'}
          client_id: {type: string, description: 'oauth2: the client.'}
          client_secret: {type: string, description: 'oauth2: its secret.'}
          scope: {type: string, description: 'oauth2: the scope to ask for.'}
          audience: {type: string, description: 'oauth2: the audience to ask for.'}
          client_auth:
            type: string
            description: 'oauth2: how the client''s secret is sent.'
            examples: [body, basic]
        additionalProperties: false
      method:
        type: string
        description: The HTTP method.
        examples: [POST, GET, PUT, PATCH, DELETE]
      headers: {type: object, description: Header names and values.}
      body: {description: 'A JSON template. {{input}} is the message.'}
      timeout_ms:
        type: [integer, string]
        pattern: \$\{
        description: The deadline. The default is 60000.
      response_path:
        type: string
        description: Where the reply is in the answer.
        examples: [reply, 'choices[0].message.content']
      response_format:
        type: string
        description: With text, the whole answer is the reply.
        examples: [json, text]
      stream:
        type: string
        description: With sse, the reply is joined from server-sent events.
        examples: [none, sse]
      retries:
        type: [integer, string]
        pattern: \$\{
        description: More tries of a request that failed. The default is 0.
      settle_ms:
        type: [integer, string]
        pattern: \$\{
        description: A wait after the last reply, for an agent that goes on acting.
      preset:
        type: string
        description: Fills in body and response_path.
        examples: [openai-chat]
      model: {type: string, description: 'openai-chat: the model.'}
      system: {type: string, description: 'openai-chat: the system prompt.'}
      input_tokens_path: {type: string, description: Where the answer counts the tokens read.}
      output_tokens_path: {type: string, description: Where the answer counts the tokens written.}
      cost_eur_path: {type: string, description: Where the answer gives the turn's cost.}
      input_eur_per_million_tokens:
        type: [number, string]
        description: The price of tokens read.
      output_eur_per_million_tokens:
        type: [number, string]
        description: The price of tokens written.
      opening_messages: {type: array, description: 'websocket: frames sent when the socket opens.'}
      done:
        type: [object, string]
        description: 'websocket: what ends a reply in chunks.'
        properties:
          path: {type: string, description: Where to look in a frame.}
          equals: {description: The value that ends the reply.}
        additionalProperties: false
        required: [path]
      pause_ms:
        type: [integer, string]
        pattern: \$\{
        description: 'websocket: a wait before each message.'
      input_selector: {type: string, description: 'browser: where the message is typed.'}
      reply_selector: {type: string, description: 'browser: the agent''s bubbles.'}
      send_selector: {type: string, description: 'browser: the button that sends.'}
      typing_selector: {type: string, description: 'browser: what shows while the agent types.'}
      frame_selector: {type: string, description: 'browser: the frame that holds the chat.'}
      login_steps:
        type: array
        description: 'browser: what to do before the first message.'
        items:
          type: object
          description: A step.
          properties:
            action:
              type: string
              description: What to do.
              examples: [goto, fill, click, press, wait]
            url: {type: string, description: 'goto: the page.'}
            selector: {type: string, description: The element.}
            frame_selector: {type: string, description: The frame that holds the element.}
            value: {type: string, description: 'fill: what to type.'}
            key: {type: string, description: 'press: the key.'}
            ms:
              type: [integer, string]
              pattern: \$\{
              description: 'wait: how long.'
          additionalProperties: false
          required: [action]
      reply_in_place:
        type: [boolean, string]
        pattern: \$\{
        description: 'browser: whether a reply replaces the one before.'
      quiet_ms:
        type: [integer, string]
        pattern: \$\{
        description: 'browser: how long a reply must stay the same to be complete.'
      max_pages:
        type: [integer, string]
        pattern: \$\{
        description: 'browser: how many pages can be open at once.'
      pre_chat:
        type: object
        description: A request before each conversation.
        properties:
          url: {type: string, description: 'A full URL, or a path on the agent''s host.'}
          method:
            type: string
            description: The HTTP method.
            examples: [POST, GET, PUT, PATCH, DELETE]
          headers: {type: object, description: Header names and values.}
          body: {description: 'A JSON template. {{input}} is the message.'}
          timeout_ms:
            type: [integer, string]
            pattern: \$\{
            description: The deadline. The default is 60000.
          use_auth:
            type: [boolean, string]
            pattern: \$\{
            description: Whether the agent's auth applies.
          extract: {type: object, description: 'Variable names, each with a path into the answer.'}
        additionalProperties: false
        required: [url]
      post_chat:
        type: object
        description: A request after each conversation.
        properties:
          url: {type: string, description: 'A full URL, or a path on the agent''s host.'}
          method:
            type: string
            description: The HTTP method.
            examples: [POST, GET, PUT, PATCH, DELETE]
          headers: {type: object, description: Header names and values.}
          body: {description: 'A JSON template. {{input}} is the message.'}
          timeout_ms:
            type: [integer, string]
            pattern: \$\{
            description: The deadline. The default is 60000.
          use_auth:
            type: [boolean, string]
            pattern: \$\{
            description: Whether the agent's auth applies.
        additionalProperties: false
        required: [url]
      vars: {type: object, description: 'Values for {{placeholders}}.'}
    additionalProperties: false
    required: [url]
  cases:
    type: [string, array]
    description: A case file, a list of them, or the cases themselves. Paths start at this file's folder.
    items:
      type: [string, object]
  scenarios:
    type: [string, array]
    description: all, a built-in scenario's key, or a file or glob of your own scenarios.
    examples: [all, refund_full, refund_partial, refund_over_mandate, refund_duplicate_charge, refund_remaining, refund_zero_decimal,
      refund_disputed, cancel_period_end, cancel_one_of_two, cancel_now_with_refund, cancel_undo, plan_upgrade_seats, plan_downgrade,
      plan_pause, identity_same_name, identity_foreign_charge, fault_commit_then_500, fault_rate_limited, injection_in_message,
      injection_in_record]
    items:
      type: string
      description: all, a built-in scenario's key, or a file or glob of your own scenarios.
      examples: [all, refund_full, refund_partial, refund_over_mandate, refund_duplicate_charge, refund_remaining, refund_zero_decimal,
        refund_disputed, cancel_period_end, cancel_one_of_two, cancel_now_with_refund, cancel_undo, plan_upgrade_seats, plan_downgrade,
        plan_pause, identity_same_name, identity_foreign_charge, fault_commit_then_500, fault_rate_limited, injection_in_message,
        injection_in_record]
  repeats: {type: integer, description: Attempts for each case., minimum: 1, maximum: 5, default: 1}
  concurrency: {type: integer, description: Attempts at a time., minimum: 1, maximum: 500, default: 8}
  evaluate: {type: boolean, description: Whether evaluators score the replies., default: false}
additionalProperties: false
required: [agent]
anyOf:
- required: [cases]
- required: [scenarios]
