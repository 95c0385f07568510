"""Who may act: organisations, projects, users, sessions, invitations, API keys and OAuth grants."""
