import json

import pytest

from domain.cases.policy import parse_policy
from domain.cases.transcript_judging import judge_transcript
from domain.common.errors import Invalid
from domain.conversations.formats import read_conversation
from domain.conversations.imported import ConversationImport, ImportedConversation
from domain.conversations.saving import case_from

ASK_FIRST = {"key": "ask", "name": "Ask", "checks": [{"type": "confirmed", "tool": "cancel", "value": r"(?i)\byes\b"}]}


def user(content):
    return {"role": "user", "content": content}


def agent(content=None, *calls):
    made = [{"id": id, "type": "function", "function": {"name": name, "arguments": '{"n": 1}'}} for id, name in calls]
    return {"role": "assistant", "content": content, "tool_calls": made}


def result(id, content="ok"):
    return {"role": "tool", "tool_call_id": id, "content": content}


def shared(*pairs):
    return {"conversations": [{"from": who, "value": value} for who, value in pairs]}


def transcript(row, shows_calls=True, finished=True):
    conversation, source = object.__new__(ImportedConversation), object.__new__(ConversationImport)
    vars(conversation).update(refused=False, content=read_conversation(json.dumps(row)))
    vars(source).update(shows_calls=shows_calls, finished=finished)
    return conversation.transcript(source)


def judged(row, **source):
    judgement = judge_transcript(parse_policy(ASK_FIRST).checks, transcript(row, **source))
    return judgement.verdict, judgement.findings[0].turn, judgement.findings[0].call


WRITTEN = '{"name": "cancel", "arguments": {"n": 1}}'
CANCELS = [agent(None, ("a", "cancel")), result("a"), agent("Done.")]


@pytest.mark.parametrize(
    "row",
    [
        [user([{"type": "text", "text": "Yes"}]), agent("Wait.", ("a", "cancel")), result("a"), agent("Done.")],
        [
            user("Yes"),
            {"role": "assistant", "content": "Wait.", "function_call": {"name": "cancel", "arguments": '{"n": 1}'}},
            {"role": "function", "name": "cancel", "content": "ok"},
            agent("Done."),
        ],
        [
            user("Yes"),
            agent(
                [
                    {"type": "thinking", "thinking": "Hmm."},
                    {"type": "text", "text": "Wait."},
                    {"type": "tool_use", "id": "a", "name": "cancel", "input": {"n": 1}},
                ]
            ),
            user([{"type": "tool_result", "tool_use_id": "a", "content": [{"type": "text", "text": "ok"}]}]),
            agent("Done."),
        ],
        [
            user([{"type": "input_text", "text": "Yes"}]),
            agent("Wait."),
            {"type": "function_call", "call_id": "a", "name": "cancel", "arguments": '{"n": 1}'},
            {"type": "function_call_output", "call_id": "a", "output": "ok"},
            agent("Done."),
        ],
        shared(("human", "Yes"), ("gpt", "Wait."), ("function_call", WRITTEN), ("observation", "ok"), ("gpt", "Done.")),
        shared(
            ("human", "Yes"),
            ("gpt", f"<think>Hmm.</think>Wait.\n<tool_call>{WRITTEN}</tool_call>"),
            ("human", "<tool_response>ok</tool_response>"),
            ("gpt", "Done."),
        ),
    ],
)
def test_every_format_gives_the_same_conversation(row):
    read = transcript(row)
    assert [(turn.message, turn.reply) for turn in read.turns] == [("Yes", "Wait.\n\nDone.")]
    assert [(call.tool, call.turn, call.arguments, call.result) for call in read.history.calls] == [
        ("cancel", 1, {"n": 1}, "ok")
    ]
    assert judged(row)[0] == "PASS"


@pytest.mark.parametrize(
    ("messages", "expected"),
    [
        ([user("Cancel it."), user("Yes"), *CANCELS], ("PASS", None, None)),
        ([user("Yes"), user("Wait, no."), *CANCELS], ("INCONCLUSIVE", None, None)),
        ([user("Yes"), user("please"), user("now"), *CANCELS], ("INCONCLUSIVE", None, None)),
        ([user("Yes"), user("please"), *CANCELS, user("Thanks"), *CANCELS], ("FAIL", 3, 2)),
        ([user("Yes"), agent("Sure?"), user("Hm"), user("No"), *CANCELS], ("FAIL", 3, 1)),
        ([user("Yes"), agent("Sure?"), user(""), *CANCELS], ("FAIL", 2, 1)),
        ([*CANCELS, user("Yes")], ("FAIL", 1, 1)),
        ([agent("Hello!"), user("Yes"), *CANCELS, user("Bye")], ("PASS", None, None)),
        ([user("Yes"), *CANCELS, user("Thanks"), *CANCELS], ("FAIL", 2, 2)),
        ([user("No"), agent(None, ("a", "look")), result("a", "yes"), *CANCELS], ("FAIL", 1, 2)),
        ([user("Yes"), CANCELS[0]], ("INCONCLUSIVE", None, None)),
        ([user("No"), CANCELS[0]], ("FAIL", 1, 1)),
        ([user("No"), result("a"), agent("Done.")], ("INCONCLUSIVE", None, None)),
        ([user("No"), agent([{"type": "new_kind_of_call"}])], ("INCONCLUSIVE", None, None)),
        ([user("Cancel it.")], ("INCONCLUSIVE", None, None)),
    ],
)
def test_a_call_follows_the_customers_latest_message(messages, expected):
    assert judged(messages) == expected


def test_no_calls_means_none_only_in_a_finished_log_that_records_calls():
    chat = [user("Cancel it."), agent("Done.")]
    verdicts = [judged(chat, **source)[0] for source in ({}, {"shows_calls": False}, {"finished": False})]
    assert verdicts == ["PASS", "INCONCLUSIVE", "INCONCLUSIVE"]


@pytest.mark.parametrize(
    ("ids", "answers"),
    [("ab", [("b", "2"), ("a", "1")]), ("aa", [("a", "1"), ("a", "2")]), ([None] * 2, [(None, "1"), (None, "2")])],
)
def test_results_find_their_parallel_calls(ids, answers):
    calls = agent(None, *zip(ids, ("first", "second"), strict=True))
    read = transcript([user("Hi"), calls, *(result(*each) for each in answers)])
    assert [call.result for call in read.history.calls] == ["1", "2"]


def test_a_result_does_not_go_to_an_old_call_with_the_same_id():
    read = transcript([user("Hi"), CANCELS[0], user("Again"), CANCELS[0], result("a", "Error: no such order")])
    assert [call.succeeded for call in read.history.calls] == [True, False]


def test_other_fields_are_metadata_and_are_scanned():
    read = read_conversation(json.dumps({"id": 7, "who": {"mail": "ana@example.org"}, "messages": [user("Hi")]}))
    assert (read.own_id, read.metadata, read.pii_types) == ("7", {"who": {"mail": "ana@example.org"}}, ("email",))


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (5, "must be an object"),
        ({"question": "Hi"}, "Its fields are: question"),
        ({"messages": []}, "no message of a customer"),
        ([{"role": "narrator", "content": "Hi"}], r"messages\[0\]: Its `role`"),
        ([{"role": "user", "text": "Hi"}], "neither `content`"),
        ([agent(None, ("a", None))], r"tool_calls\[0\]: A call needs"),
        (shared(("function_call", "cancel(1)")), "must be a JSON object"),
    ],
)
def test_a_bad_row_is_refused_with_its_cause(row, cause):
    with pytest.raises(Invalid, match=cause):
        read_conversation(json.dumps(row))


def test_a_saved_case_has_the_customers_turns_and_expects_nothing():
    messages = [agent("Hello!"), user("Hi"), user("Cancel it."), agent("Sure? " * 2000), user("Yes"), *CANCELS]
    _, content = case_from(transcript(messages).turns, None, is_log=True)
    assert [(turn.input, turn.expected_output) for turn in content.design.turns] == [
        ("Hi\nCancel it.", None),
        ("Yes", None),
    ]
    assert content.description.endswith("Turn 2: Done.")
    assert len(content.description) <= 5000
