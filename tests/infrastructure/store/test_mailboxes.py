"""Mailboxes, on both databases."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from domain.common.aggregates import new_id
from infrastructure.store.mailboxes import SqlMailboxes


@pytest.fixture
def mailboxes(service):
    return SqlMailboxes(service.instance.roster._database, service.instance.store.cipher)


def stored(mailboxes, name):
    with mailboxes._database.connect() as sql:
        return [body for box, body in sql.exec_driver_sql("SELECT mailbox, body FROM mailbox_messages") if box == name]


def test_messages_are_encrypted_and_each_is_taken_once_in_order(mailboxes):
    name, sent = new_id(), [b"\xff\x00 secret %03d" % n for n in range(60)]
    mailboxes.open(name, new_id(), 60)

    assert mailboxes.post(name, sent)
    assert [body[:4] for body in stored(mailboxes, name)] == ["enc:"] * 60
    assert mailboxes.take(name, 2) == sent[:2]
    with ThreadPoolExecutor(4) as threads:
        batches = list(threads.map(lambda _: mailboxes.take(name, 3), range(12)))

    assert sorted(sum(batches, mailboxes.take(name))) == sent[2:]
    assert stored(mailboxes, name) == []


def test_a_mailbox_goes_when_it_is_closed_or_its_run_ends_or_its_time_is_up(mailboxes):
    closed, of_the_run, expired, other, run_id = (new_id() for _ in range(5))
    for name, run, keep_s in ((closed, "a", 60), (of_the_run, run_id, 60), (expired, "a", -5), (other, "a", 60)):
        mailboxes.open(name, run, keep_s)
        mailboxes.post(name, [b"first"])

    mailboxes.close(closed)
    mailboxes.close_all(run_id)

    for name in (closed, of_the_run, expired):
        assert not mailboxes.post(name, [b"second"])
        assert stored(mailboxes, name) == []
    assert mailboxes.take(other) == [b"first"]
