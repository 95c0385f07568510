"""What someone with the database, and perhaps the signing key, could do to a log. And the command that must tell."""

import json
from contextlib import contextmanager
from hashlib import sha256

from click.testing import CliRunner
from sqlalchemy import delete, insert, select, text

from application.ports.store import EventQuery
from domain.log.checkpoints import Signer
from domain.log.merkle import Frontier
from domain.log.opening import origin_of
from domain.log.records import Record
from infrastructure.store.tables import READ_MODELS, events, logs, payloads
from infrastructure.store.transaction import indexed_fields
from interface.cli.main import main
from tests.support.tenants import Tenant

_TABLES = (logs, events, payloads, *READ_MODELS)


def invoke(*arguments, exit=0, env=None):
    done = CliRunner().invoke(main, list(map(str, arguments)), env=env, catch_exceptions=False)
    assert done.exit_code == exit, done.output
    return done


def compact(value):
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()


class Unguarded(Tenant):
    """A tenant of a service of the test's own, whose store has lost its triggers."""

    def __init__(self, running, home):
        super().__init__(running)
        database = self.store.database
        url = "" if database.is_sqlite else database.engine.url.render_as_string(hide_password=False)
        self.env = {"TESTIGO_HOME": str(home), "TESTIGO_DATABASE_URL": url.replace("+psycopg", "")}
        if database.is_sqlite:
            for (name,) in self.sql("SELECT name FROM sqlite_master WHERE type = 'trigger'"):
                self.sql(f"DROP TRIGGER {name}")
        else:
            self.sql("DROP FUNCTION refuse_change CASCADE")

    def audit(self, *arguments, exit=0):
        return invoke("audit", *arguments, exit=exit, env=self.env)

    def verify(self, *arguments, exit=0):
        """What was found in the organisation's log."""
        report = json.loads(self.audit("verify", *arguments, "--json", exit=exit).stdout)
        assert report["verified"] == (exit == 0)
        return next(log for log in report["logs"] if log["origin"] == origin_of(self.organization_id))

    def checkpoint(self):
        with self.store.read(self.organization_id) as log:
            return log.checkpoint()

    def positions(self, topic):
        with self.store.read(self.organization_id) as log:
            return [record.envelope.position for record in log.records(EventQuery(topics=[topic]))]

    @contextmanager
    def undoing(self):
        """Puts every row back on leaving."""
        with self.store.database.reading() as sql:
            saved = {table: [row._asdict() for row in sql.execute(select(table))] for table in _TABLES}
        yield
        with self.store.database.writing() as sql:
            for table, rows in saved.items():
                sql.execute(delete(table))
                if rows:
                    sql.execute(insert(table), rows)

    @contextmanager
    def forging(self):
        """Gives the log as a list of envelopes, each with its `payload`. Renumbers, signs and projects what is left."""
        log_id, key_ref = self.organization_id, self.sql("SELECT signing_key_ref FROM logs WHERE id = :log")[0][0]
        with self.store.read(log_id) as log:
            signer = Signer(origin_of(log_id), bytes.fromhex(log.reveal(key_ref)))
            originals = list(log.records(EventQuery()))
        forged = [json.loads(each.leaf) | {"payload": each.payload and json.loads(each.payload)} for each in originals]
        unchanged = {compact(json.loads(each.payload)): each.payload for each in originals if each.payload}
        yield forged
        tree = Frontier()
        with self.store.database.writing() as sql:
            for table in (events, payloads):
                sql.execute(delete(table).where(table.c.log_id == log_id))
            for position, envelope in enumerate(forged, 1):
                if payload := envelope.pop("payload"):
                    payload = unchanged.get(compact(payload), compact(payload))
                    envelope["payload_hash"] = sha256(payload).hexdigest()
                    sql.execute(insert(payloads), {"log_id": log_id, "position": position, "body": payload})
                if "judged_position" in envelope["facts"]:
                    envelope["facts"]["judged_position"] += position - envelope["position"]
                leaf = compact(envelope | {"position": position})
                row = {"log_id": log_id, "envelope": leaf, "hashes": b"".join(tree.append(leaf))}
                sql.execute(insert(events), row | indexed_fields(Record.read(leaf, payload).envelope))
            sql.execute(
                text("UPDATE logs SET size = :size, frontier = :edge, checkpoint = :note WHERE id = :log"),
                {"log": log_id, "size": tree.size, "edge": b"".join(tree.subtrees)}
                | {"note": signer.sign(tree.size, tree.root)},
            )
        self.store.rebuild(log_id)


def verified(api, folder):
    """What `audit verify` finds of a tenant of `own_service`, which must be sound."""
    database = api.store.database
    url = "" if database.is_sqlite else database.engine.url.render_as_string(hide_password=False)
    settings = {"TESTIGO_HOME": str(folder / "home"), "TESTIGO_DATABASE_URL": url}
    done = CliRunner().invoke(main, ["audit", "verify", "--org", api.organization_id, "--json"], env=settings)
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout)["logs"][0]
