"""Runs that start by the clock.

A schedule's stream grows with every slot, so commands decide on its read model, which is exact under the log's lock.
"""
