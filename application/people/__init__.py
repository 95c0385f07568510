"""People: what their roles let them do, and how they get in."""
