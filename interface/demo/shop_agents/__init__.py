"""Sample agents for the shop world. Like any agent under test, they know only what each request tells them."""

from interface.demo.shop_agents.careful_agent import CarefulAgent
from interface.demo.shop_agents.refactored_agent import RefactoredAgent

careful = CarefulAgent.answer
next_release = RefactoredAgent.answer
