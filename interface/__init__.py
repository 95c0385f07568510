"""The APIs, the command line and the reports."""
