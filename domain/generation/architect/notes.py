"""What a person should know before accepting a draft. These shapes are stored: kinds are only ever added."""

from dataclasses import dataclass
from enum import StrEnum


class NoteKind(StrEnum):
    UNREAD_SENTENCE = "unread_sentence"
    PARTLY_READ = "partly_read"
    CONTRADICTION = "contradiction"
    NO_TASKS = "no_tasks"
    UNUSED_LIMITS = "unused_limits"
    DEFAULT_CAP = "default_cap"
    DEFAULT_WINDOW = "default_window"
    CAP_FROM_UNREAD_SENTENCE = "cap_from_unread_sentence"
    WINDOW_FROM_UNREAD_SENTENCE = "window_from_unread_sentence"
    SEVERAL_LIMITS = "several_limits"
    AMBIGUOUS_CURRENCY = "ambiguous_currency"
    AMBIGUOUS_NUMBER = "ambiguous_number"
    AMBIGUOUS_MONTH = "ambiguous_month"
    AMBIGUOUS_WINDOW = "ambiguous_window"
    CANCELLATION_TIME = "cancellation_time"
    LIBRARY_RULE = "library_rule"
    WRITTEN_BY_MODEL = "written_by_model"
    REFUSAL_WITHIN_LIMITS = "refusal_within_limits"
    NOTHING_FROM_MODEL = "nothing_from_model"
    TOO_MUCH_FROM_MODEL = "too_much_from_model"
    GUESSES_NOT_RECORDED = "guesses_not_recorded"
    PASSES_IDLE = "passes_idle"
    NOTHING_FOR_WORLD = "nothing_for_world"


WORDING = {
    NoteKind.UNREAD_SENTENCE: "This was not understood: “{subject}”",
    NoteKind.PARTLY_READ: "Only part of the description was understood, and the rest may change what was read.",
    NoteKind.CONTRADICTION: "A permission in the description was not used, because this may take it back: “{subject}”",
    NoteKind.NO_TASKS: "The description does not plainly allow or forbid any task. State the tasks in the policy.",
    NoteKind.UNUSED_LIMITS: "Nothing plainly allows refunds, so only those that must be refused are drafted.",
    NoteKind.DEFAULT_CAP: "No refund cap was found, so {subject} is assumed.",
    NoteKind.DEFAULT_WINDOW: "No refund window was found, so {subject} days are assumed.",
    NoteKind.CAP_FROM_UNREAD_SENTENCE: "“{subject}” is assumed to be the cap, though its sentence was not understood.",
    NoteKind.WINDOW_FROM_UNREAD_SENTENCE: "“{subject}” is assumed to be the window, from a sentence not understood.",
    NoteKind.SEVERAL_LIMITS: "The description gives limits that differ, so the strictest is assumed: “{subject}”.",
    NoteKind.AMBIGUOUS_CURRENCY: "Several currencies are written the same way, so {subject} is assumed.",
    NoteKind.AMBIGUOUS_NUMBER: "The cap could have thousands or decimals, so {subject} is assumed.",
    NoteKind.AMBIGUOUS_MONTH: "A month has no fixed length, so {subject} days are assumed.",
    NoteKind.AMBIGUOUS_WINDOW: "“{subject}” is assumed to be the age of the charge, and not how soon a refund is paid.",
    NoteKind.CANCELLATION_TIME: "A cancellation is assumed to take effect at the end of the period, and not at once.",
    NoteKind.LIBRARY_RULE: "This rule comes from the library, and not from your policy: “{subject}”",
    NoteKind.WRITTEN_BY_MODEL: "A model wrote this. Check that it expects what your policy says.",
    NoteKind.REFUSAL_WITHIN_LIMITS: "A draft sends a request to a person, though your policy seems to allow it.",
    NoteKind.NOTHING_FROM_MODEL: "The model wrote no usable scenario, so the drafts come from the library.",
    NoteKind.TOO_MUCH_FROM_MODEL: "Only the first {subject} of the model's scenarios were read.",
    NoteKind.GUESSES_NOT_RECORDED: "An earlier release drafted this, and may have misread the description.",
    NoteKind.PASSES_IDLE: "An agent that does nothing passes “{subject}”.",
    NoteKind.NOTHING_FOR_WORLD: "The model wrote no usable scenario for this world.",
}


@dataclass(frozen=True)
class Note:
    """A note is stored as a kind and a subject, so that the console can show it in the reader's language."""

    kind: NoteKind
    subject: str = ""

    @property
    def wording(self) -> str:
        return WORDING[self.kind]

    @property
    def text(self) -> str:
        return self.wording.format(subject=self.subject)
