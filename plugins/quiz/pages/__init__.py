"""The plugin's pages, a module a subject. Each has a blueprint `pages`, and may have `LINKS`.

Their endpoints are named `quiz.BLUEPRINT.VIEW`.
"""

from importlib import import_module
from pkgutil import iter_modules

from flask import Blueprint

from esop.kit.web import Link
from esop.plugins.quiz.api import calls

__all__ = ["LINKS", "calls", "pages"]

pages = Blueprint(
    "quiz",
    "esop.plugins.quiz",
    template_folder="templates",
    static_folder="static",
    static_url_path="/static/quiz",
)
LINKS: list[Link] = []

for _found in iter_modules(__path__):
    _module = import_module(f"{__name__}.{_found.name}")
    pages.register_blueprint(_module.pages)
    LINKS.extend(getattr(_module, "LINKS", ()))
