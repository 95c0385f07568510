"""Which of a page's chat bubbles are the reply."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Bubble:
    id: str
    """The same for as long as the page keeps the element."""
    text: str


def new_texts(before: Sequence[Bubble], now: Sequence[Bubble], in_place: bool) -> list[str]:
    """What has been added below the earlier bubbles, though the page may have redrawn, edited or dropped those."""
    if in_place:
        return [bubble.text for bubble in now if bubble not in before]
    places = {bubble.id: place for place, bubble in enumerate(before)}
    last_kept = max((place for place, bubble in enumerate(now) if bubble.id in places), default=-1)
    gone = [bubble.text for bubble in before[places[now[last_kept].id] + 1 if last_kept >= 0 else 0 :]]
    below = [bubble.text for bubble in now[last_kept + 1 :]]
    redrawn = next((count for count in range(len(gone), 0, -1) if gone[-count:] == below[:count]), len(gone))
    return below[redrawn:]
