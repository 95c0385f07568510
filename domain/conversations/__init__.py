"""Conversations that were imported from production logs."""
