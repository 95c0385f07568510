"""To be written."""

from flask import Response

from interface.console.rendering import render
from interface.console.routing import Pages

page = Pages("runs", "/runs")


@page.get()
def index() -> Response:
    return render("page.html")


@page.get("/new")
def new() -> Response:
    return render("page.html")


@page.get("/<id>")
def show(id: str) -> Response:
    return render("page.html")
