"""Moving a config's secrets into the vault, and back."""

from collections.abc import Sequence

from application.ports.store import Reader, Transaction
from domain.agents.connections.config import ConnectionConfig, Place
from domain.agents.connections.connection import SecretRef
from domain.agents.connections.secrets import split_secrets


def put_away(
    tx: Transaction, config: ConnectionConfig, earlier: Sequence[SecretRef] = ()
) -> tuple[ConnectionConfig, tuple[SecretRef, ...]]:
    """A secret that has not changed keeps its reference, which is how history tells which did."""
    stored, secrets = split_secrets(config)
    kept = {(each.place, tx.reveal(each.ref)): each.ref for each in earlier}
    return stored, tuple(SecretRef(place, kept.get((place, text)) or tx.keep(text)) for place, text in secrets.items())


def fetch(log: Reader, refs: Sequence[SecretRef]) -> dict[Place, str]:
    return {secret.place: log.reveal(secret.ref) for secret in refs}
