"""Charts, as `data:` URIs of SVG for an `<img>`. Sizes are in points.

They hold shapes only. Labels go beside them in the page, where they get its fonts and can be searched.
"""

from base64 import b64encode
from collections.abc import Iterable, Iterator

from markupsafe import Markup

COLOURS = {
    "pass": "#1a7f55",
    "fail": "#c5352b",
    "inconclusive": "#d9930d",
    "pending": "#b4bcc8",
    "accent": "#27408b",
    "band": "#b5c3ea",
    "track": "#e6e9ef",
}


def stacked_bar(parts: Iterable[tuple[str, float]], scale: float, width: float, height: float = 9) -> str:
    """Parts are (a name in COLOURS, an amount), left to right. `scale` is the amount that fills the width."""
    shapes = [_rectangle(colour, start, 0, length, height) for colour, start, length in _stacked(parts, scale, width)]
    return _image(shapes, width, height)


def interval_bar(value: float, low: float, high: float, width: float, height: float = 9) -> str:
    """A mark at `value` on a band from `low` to `high`, on a track from 0 to 1."""
    mark = 2
    shapes = [
        _rectangle("track", 0, height / 4, width, height / 2),
        _rectangle("band", low * width, height / 4, (high - low) * width, height / 2),
        _rectangle("accent", value * (width - mark), 0, mark, height),
    ]
    return _image(shapes, width, height)


def score_bar(score: float, mark: float, width: float, height: float = 11) -> str:
    """A bar on a track from 0 to 1, with a line at the `mark` that it must reach."""
    line = 1.5
    shapes = [
        _rectangle("track", 0, 2, width, height - 4),
        _rectangle("pass" if score >= mark else "fail", 0, 2, score * width, height - 4),
        _rectangle("accent", mark * (width - line), 0, line, height),
    ]
    return _image(shapes, width, height)


def column(parts: Iterable[tuple[str, float]], scale: float, width: float, height: float) -> str:
    """A `stacked_bar` that stands up, on a base line."""
    shapes = [_rectangle("pending", 0, height - 0.5, width, 0.5)]
    for colour, start, length in _stacked(parts, scale, height):
        shapes.append(_rectangle(colour, 0, height - start - length, width, length))
    return _image(shapes, width, height)


def _stacked(parts: Iterable[tuple[str, float]], scale: float, room: float) -> Iterator[tuple[str, float, float]]:
    """Gives each part's colour, start and length. None is too short to see, so one failure among 10,000 shows."""
    shown = [(colour, max(amount / scale * room, 1.5)) for colour, amount in parts if amount > 0]
    start, squeeze = 0.0, room / max(sum(length for _, length in shown), room)
    for colour, length in shown:
        yield colour, start, length * squeeze
        start += length * squeeze


def _rectangle(colour: str, x: float, y: float, width: float, height: float) -> str:
    return f'<rect x="{x:.2f}" y="{y:.2f}" width="{width:.2f}" height="{height:.2f}" fill="{COLOURS[colour]}"/>'


def _image(shapes: list[str], width: float, height: float) -> str:
    size = f'width="{width}pt" height="{height}pt" viewBox="0 0 {width} {height}"'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{"".join(shapes)}</svg>'
    return Markup(f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}")
