"""Sentences about reports."""
