"""The pages, a module a subject. Each has a blueprint `pages`, and may have menu `LINKS`."""

from functools import partial
from importlib import import_module
from pkgutil import iter_modules

from flask import Flask

from esop.web.menus import Link, course_tabs, header_links


def install(app: Flask) -> None:
    links: list[Link] = []
    for found in iter_modules(__path__):
        module = import_module(f"{__name__}.{found.name}")
        app.register_blueprint(module.pages)
        links += getattr(module, "LINKS", ())
    links.sort(key=lambda link: link.order)
    app.jinja_env.globals.update(
        header_links=partial(header_links, links), course_tabs=partial(course_tabs, links)
    )
