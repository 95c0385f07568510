"""Ctrl-C and SIGTERM, which every command treats alike."""

import signal


def on_signal(handler: "signal._HANDLER") -> None:
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, handler)
