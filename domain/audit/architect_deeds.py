"""Sentences about drafts."""
