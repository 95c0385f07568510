"""Seeded right and wrong agents, each made from the careful agent's calls, to measure the verdicts against."""
