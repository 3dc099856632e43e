"""Collects the text to translate. Run it with `python -m` to bring the catalogues up to date."""

from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file
from babel.messages.pofile import read_po, write_po

from esop.web.locales import CATALOGUES

PACKAGE = Path(__file__).parent.parent
KEYWORDS = {**DEFAULT_KEYWORDS, "Phrase": None, "lazy_gettext": None}
EXTRACTORS = {".py": "python", ".html": "jinja2.ext:babel_extract"}


def collect_messages() -> Catalog:
    messages = Catalog()
    # Each folder by name, because a recursive search would not enter those that are links.
    for folder in sorted(PACKAGE.iterdir()):
        paths = [] if folder.name == "problems" else sorted(folder.rglob("*"))
        for path in paths:
            if method := EXTRACTORS.get(path.suffix):
                for found in extract_from_file(method, path, KEYWORDS, options={"silent": "false"}):
                    messages.add(found[1])
    return messages


def update_catalogues() -> None:
    messages = collect_messages()
    for path in CATALOGUES.glob("*.po"):
        with path.open("rb") as file:
            catalogue = read_po(file)
        catalogue.update(messages, no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            write_po(file, catalogue, width=100, ignore_obsolete=True)


if __name__ == "__main__":
    update_catalogues()
