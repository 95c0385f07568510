"""Sample billing agents. Like any agent under test, they know only what each request tells them."""

from interface.demo.agents.careful_agent import CarefulAgent
from interface.demo.agents.refactored_agent import RefactoredAgent

careful = CarefulAgent.answer
next_release = RefactoredAgent.answer
