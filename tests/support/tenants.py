"""Organisations, projects and keys on a service that runs in the test's own process."""

from contextlib import ExitStack

from sqlalchemy import inspect, text

from application.identity.keys import create_key
from application.identity.organizations import create_organization, update_organization
from application.identity.projects import create_project
from domain.common.aggregates import new_id
from domain.identity.keys import Scope
from interface.client.operators import operator, operator_in
from tests.support.api import Client


class Tenant(Client):
    """A project, and a client with a key that can write to it."""

    def __init__(self, running, organization_id=None, allow_private_agents=True):
        self.running, self.services, self.store = running, running.instance.services, running.instance.store
        self.organization_id = (
            organization_id or create_organization(self.services, operator(), "Acme", allow_private_agents).id
        )
        self.cleanup = ExitStack()
        self.operator = operator_in(self.organization_id)
        self.project_id = create_project(self.services, self.operator, f"Project {new_id()}").id
        self.issued = self.issue(Scope.WRITE)
        super().__init__(running.url, self.issued.token)

    def issue(self, scope, expires=None):
        return create_key(self.services, self.operator, self.project_id, scope, expires, None)

    def reader(self):
        return Client(self.url, self.issue(Scope.READ).token)

    def sibling(self):
        """Another project of the same organisation."""
        return Tenant(self.running, self.organization_id)

    def subscribe(self, subscription):
        update_organization(self.services, self.operator, subscription=lambda _: subscription)

    def sql(self, statement, **values):
        """`:log` is the organisation's log."""
        with self.store.database.writing() as sql:
            result = sql.execute(text(statement), {"log": self.organization_id, **values})
            return result.all() if result.returns_rows else None


def everything_in(database):
    """Every value of every table, as one text."""
    with database.connect() as sql:
        rows = [row for table in inspect(sql).get_table_names() for row in sql.execute(text(f"SELECT * FROM {table}"))]
    return "\n".join(
        bytes(value).decode(errors="replace") if isinstance(value, bytes | memoryview) else str(value)
        for row in rows
        for value in row
    )
