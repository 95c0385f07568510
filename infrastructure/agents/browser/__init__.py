"""Agents that are reached through a web page. Playwright is imported only once a page is needed."""
