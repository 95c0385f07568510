"""Requests written by hand, as no HTTP library would send them."""

import socket
from urllib.parse import urlsplit


def raw_request(method, path, key, body="", length=None, headers=""):
    head = f"{method} {path} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {key}\r\n{headers}"
    kind = "application/json" if body.startswith("{") else "application/x-www-form-urlencoded"
    return f"{head}Content-Type: {kind}\r\nContent-Length: {length or len(body)}\r\n\r\n{body}".encode()


def send_and_hang_up(url, message):
    with socket.create_connection(("127.0.0.1", urlsplit(url).port)) as connection:
        connection.sendall(message)
