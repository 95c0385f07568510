"""Verifying a log, in a bundle or in the store, without trusting anything that it claims."""
