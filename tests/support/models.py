"""An OpenAI-compatible server on loopback: `stub(model(answer))`, and then `use_model(api, that)`."""

import json

from application.identity.ai_provider import set_provider
from application.ports.ai import Provider

KEY = "sk-model-secret-4242"
TOKENS = 10


def model(answer=lambda instructions, data: {"score": 0.9, "explanation": "Fine."}):
    """`answer` gives the message's content, as text or as JSON, or else a Raw answer."""

    def handle(request):
        assert (request.path, request.headers["Authorization"]) == ("/v1/chat/completions", f"Bearer {KEY}")
        system, user = request.json["messages"]
        content = answer(system["content"], json.loads(user["content"]))
        if not isinstance(content, str | dict):
            return content
        message = {"role": "assistant", "content": content if isinstance(content, str) else json.dumps(content)}
        return {"model": "judge-1", "choices": [{"message": message}], "usage": {"total_tokens": TOKENS}}

    return handle


def use_model(api, server):
    set_provider(api.services, api.operator, Provider(f"{server.url}/v1", "judge", KEY))
    return server
