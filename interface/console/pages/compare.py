"""To be written."""

from flask import Response

from interface.console.rendering import render
from interface.console.routing import Pages

page = Pages("compare", "/compare")


@page.get()
def index() -> Response:
    return render("page.html")
