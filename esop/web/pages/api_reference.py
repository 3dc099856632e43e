"""The page that shows the API's OpenAPI description, and lets its calls be tried."""

from flask import Blueprint, render_template

from esop.web.access import Who, allow

pages = Blueprint("api_reference", __name__)


@pages.get("/api/docs")
@allow(Who.ANYONE)
def show_reference() -> str:
    return render_template("api_reference.html")
