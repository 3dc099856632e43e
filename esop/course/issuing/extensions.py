"""The stored terms of one group or one student."""

from sqlmodel import Session

from esop.course.issuing.plans import OwnTerms
from esop.course.tables import Extension


def own_terms_of(extension: Extension) -> OwnTerms:
    return OwnTerms(extension.opens_at, extension.deadline, extension.extra_attempts)


def put_extension(session: Session, extension: Extension, terms: OwnTerms) -> None:
    """`extension` may be new. Terms that differ in nothing leave no row."""
    if terms != OwnTerms():
        session.add(extension.sqlmodel_update(vars(terms)))
    elif extension in session:
        session.delete(extension)
