"""To be written."""

from flask import Response

from interface.console.rendering import render
from interface.console.routing import Pages, Reach

page = Pages("audit", "/audit", Reach.ORGANIZATION)


@page.get()
def index() -> Response:
    return render("page.html")


@page.get("/resources/<id>")
def resource(id: str) -> Response:
    return render("page.html")
