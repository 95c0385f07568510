"""Checking a log, in a bundle or in the store, while trusting nothing that it says of itself."""
