"""Taking in OpenTelemetry spans, and waiting for those of a turn."""
