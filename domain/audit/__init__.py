"""The events that record audits and erasures, and the sentence that describes each event to a person."""
