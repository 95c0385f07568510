# In an environment that has the three frameworks: testigo run testigo.yaml
agents:
  - {label: pydantic-ai, python: "with_pydantic_ai.py:answer"}
  - {label: LangGraph, python: "with_langgraph.py:answer"}
  - {label: OpenAI Agents, python: "with_openai_agents.py:answer"}
worlds: [../../interface/demo/worlds/shop/shop.yaml]
scenarios: [scenarios.yaml]
