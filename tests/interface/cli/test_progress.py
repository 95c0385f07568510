import io
import sys

from interface.cli.output import progress


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_a_terminal_gets_a_bar_that_shows_how_many_are_done(monkeypatch):
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())

    with progress("Run \x1b[2J", 10) as report:
        for done in (3, 3, 10):
            report(done)

    shown = terminal.getvalue()
    assert "3/10" in shown and "10/10" in shown and "6/10" not in shown
    assert "\x1b[2J" not in shown
