"""Starting the runs whose time has come."""

from application.services import Services


def fire_due(services: Services) -> None:
    pass
