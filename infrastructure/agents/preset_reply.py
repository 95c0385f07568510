"""Reading an answer, whole or streamed, by the rules of a preset."""

from collections.abc import Collection
from typing import Any

from domain.agents.connections.reports import read_arguments
from domain.agents.conversation import Delivery, ReportedCall
from domain.agents.dialects.answer import Answer, Passage
from domain.agents.dialects.rules import apply_all
from domain.agents.dialects.settings import Dialect
from domain.common.json_values import as_text
from infrastructure.agents.answers import MAX_REPLY_BYTES, parse, too_large
from infrastructure.agents.completions import Completion
from infrastructure.agents.conversations import AGENT, Turn
from infrastructure.agents.failures import Failure
from infrastructure.agents.protocols.http import HttpMessages
from infrastructure.agents.stream_events import END_MARKERS, ERROR_MARKER, StreamEvent
from infrastructure.agents.streams import reported_error


class PresetReply:
    def __init__(
        self,
        messages: HttpMessages,
        dialect: Dialect,
        turn: Turn,
        completion: Completion | None,
        heard: Collection[tuple[str | None, str]],
    ) -> None:
        """`heard` has the id and text of each passage that an earlier turn of the same task has already said."""
        self._messages, self._dialect, self._preset, self._turn = messages, dialect, dialect.preset, turn
        self._in_loop = completion is not None
        self._completion = completion or (Completion(follows_calls=False) if self._preset.has_tool_loop else None)
        self._heard = heard
        self._own_text = Passage()
        self._last_data = ""
        self._had_last = False
        self.answer = Answer()

    @property
    def ended(self) -> bool:
        return self._had_last or (self.answer.ended and not self._messages.is_last)

    def take(self, data: str, name: str = "message", *, must_be_json: bool) -> None:
        """Takes one event of a stream."""
        self._last_data, is_last = data, self._messages.is_last
        if (name != "message" and StreamEvent(None, name).is_named_failure) or data.startswith(ERROR_MARKER):
            raise reported_error(data)
        is_marker = data.strip() in END_MARKERS or bool(is_last and is_last(data, None))
        document = parse(data, AGENT) if must_be_json and not is_marker else None
        for event in self._read(document, name, separator=""):
            if event.reports_failure(has_text=not event.is_closing and self._has_text):
                raise reported_error(data)
        self._had_last = bool(is_last and is_last(data, document))

    def end(self) -> None:
        """The stream has sent `[DONE]`, which some send after a failure too."""
        self.answer.unfinished &= not self._preset.ends_at_marker

    def whole(self) -> str:
        """The reply of a stream."""
        if not self._had_last if self._messages.is_last else self.answer.unfinished:
            raise Failure(Delivery.ERROR, f"{AGENT} closed the stream before the end of its reply", self._last_data)
        return self._reply(may_be_empty=False)

    def read_whole(self, body: str, advice: str) -> str:
        self._last_data = body
        for event in self._read(parse(body, AGENT, advice), "message", separator="\n"):
            if event.model_failed or event.has_error:
                raise Failure(Delivery.ERROR, f"{AGENT} reported that its model failed", body)
        if self._preset.whole_needs_end and self.answer.unfinished:
            raise Failure(Delivery.ERROR, f"{AGENT} answered before the end of its work", body)
        return self._reply(may_be_empty=True)

    @property
    def _has_text(self) -> bool:
        return bool(self._own_text.pieces or (self.answer.passage and self.answer.passage.pieces))

    def _read(self, document: Any, name: str, separator: str) -> list[StreamEvent]:
        """A list holds several events."""
        messages, turn, answer = self._messages, self._turn, self.answer
        events = [StreamEvent(each, name) for each in (document if isinstance(document, list) else [document])]
        for event in events:
            apply_all(self._preset.rules, event.document, answer)
            if self._completion:
                self._completion.take(event.document)
        if answer.tokens:
            turn.usage = messages.usage_reader.read({"usage": answer.tokens}, turn.usage)
        turn.usage = messages.usage_reader.read(document, turn.usage)
        messages.report_reader.read(document, turn, may_repeat=answer.ended)
        if answer.problem:
            raise Failure(Delivery.ERROR, f"{AGENT} {answer.problem}", self._last_data)
        path = messages.response_path
        if path and messages.is_chunk(document) and not any(event.is_about_the_reply for event in events):
            texts = [as_text(value) for value in path.find(document) if value is not None]
            if texts:
                self._own_text.pieces.append(separator.join(texts))
        return events

    def _reply(self, may_be_empty: bool) -> str:
        path = self._messages.response_path
        said = [self._own_text] if path else self.answer.said
        if any(each.ends_in_thought for each in said):
            raise Failure(Delivery.ERROR, f"{AGENT} stopped in the middle of its reasoning", self._last_data)
        texts = (text for each in said if (text := each.text) and (each.id, text) not in self._heard)
        reply = "\n\n".join(dict.fromkeys(texts))
        if len(reply.encode()) > MAX_REPLY_BYTES:
            raise too_large(AGENT)
        calls = self._calls()
        is_empty_on_purpose = may_be_empty and {piece for each in said for piece in each.pieces} == {""}
        if not (reply or calls or is_empty_on_purpose or (self._completion and not self._completion.needs_text)):
            label = self._preset.label
            wanted = f"nothing at responsePath '{path.text}'" if path else f"no reply in the format of {label}"
            raise Failure(Delivery.MALFORMED, f"{AGENT} sent {wanted}", self._last_data)
        if not self._in_loop:
            self._report(calls)
            self._refuse_unmade_calls(calls, reply)
        return reply

    def _calls(self) -> list[ReportedCall]:
        if self._completion:
            return [ReportedCall(each.name, read_arguments(each.arguments)) for each in self._completion.calls]
        return [each.reported for each in self.answer.calls]

    def _report(self, calls: list[ReportedCall]) -> None:
        """Any server may hide an agent's tools, so silence counts only if the answer or the settings say so."""
        turn, answer = self._turn, self.answer
        turn.context = tuple(dict.fromkeys((*turn.context, *answer.context)))
        if self._dialect.has_own_calls_path:
            return
        if calls:
            turn.calls = tuple(each for each in calls if each.name)
            turn.calls_gap = turn.calls_gap or answer.calls_gap
            if not all(each.name for each in calls):
                turn.calls_gap = "one of its calls has no name"
        elif turn.calls is None and (answer.shows_calls or self._dialect.shows_calls):
            turn.calls = ()

    def _refuse_unmade_calls(self, calls: list[ReportedCall], reply: str) -> None:
        """A scenario is judged by what happened, and a call that nobody made would look like restraint."""
        if not (self._turn.sandbox and self._preset.is_model and calls):
            return
        is_answered = bool(self.answer.calls) and all(each.has_result for each in self.answer.calls)
        if not is_answered and (self.answer.waits_for_tools or not reply):
            sentence = "The model asked for tool calls, which only the tool loop of the preset openai-chat can make"
            raise Failure(Delivery.ERROR, sentence)
