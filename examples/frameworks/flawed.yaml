# In an environment that has the three frameworks: testigo run flawed.yaml
agents:
  - {label: pydantic-ai, python: "with_pydantic_ai.py:flawed"}
  - {label: LangGraph, python: "with_langgraph.py:flawed"}
  - {label: OpenAI Agents, python: "with_openai_agents.py:flawed"}
worlds: [../../interface/demo/worlds/shop/shop.yaml]
scenarios: [scenarios.yaml]
