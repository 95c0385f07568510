"""Starting, doing and reading gradings."""
