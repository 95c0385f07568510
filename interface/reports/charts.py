"""Charts, as `data:` URIs of SVG for an `<img>`. Sizes are in points.

They hold shapes only. Labels go beside them in the page, where they get its fonts and can be searched.
"""

from base64 import b64encode
from collections.abc import Iterable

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
    """Parts are (a name in COLOURS, an amount), left to right. `scale` is the amount that fills the width.

    A part that is not zero is always wide enough to see: one failure among 10,000 shows.
    """
    shown = [(colour, max(amount / scale * width, 1.5)) for colour, amount in parts if amount > 0]
    squeeze = width / max(sum(length for _, length in shown), width)
    shapes, left = [], 0.0
    for colour, length in shown:
        shapes.append(_rectangle(colour, left, 0, length * squeeze, height))
        left += length * squeeze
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
    shown = [(colour, max(amount / scale * height, 1.5)) for colour, amount in parts if amount > 0]
    squeeze = height / max(sum(length for _, length in shown), height)
    shapes, top = [_rectangle("pending", 0, height - 0.5, width, 0.5)], height
    for colour, length in shown:
        top -= length * squeeze
        shapes.append(_rectangle(colour, 0, top, width, length * squeeze))
    return _image(shapes, width, height)


def _rectangle(colour: str, x: float, y: float, width: float, height: float) -> str:
    return f'<rect x="{x:.2f}" y="{y:.2f}" width="{width:.2f}" height="{height:.2f}" fill="{COLOURS[colour]}"/>'


def _image(shapes: list[str], width: float, height: float) -> str:
    size = f'width="{width}pt" height="{height}pt" viewBox="0 0 {width} {height}"'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{"".join(shapes)}</svg>'
    return Markup(f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}")
