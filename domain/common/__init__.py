"""What every subject builds on: aggregates, events, actors, errors, time and JSON values."""
