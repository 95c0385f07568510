"""Starting, driving and reading runs."""
