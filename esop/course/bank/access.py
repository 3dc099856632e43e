"""Finding a problem's versions for those who may see them: its author and those who issue it."""

from sqlmodel import Session, col, func, select

from esop.course.accounts import Person
from esop.course.errors import NotFound
from esop.course.problems import is_editable_by
from esop.course.tables import PassportVersion, Problem


def require_author(viewer: Person) -> None:
    if not viewer.may_teach:
        raise NotFound


def count_versions(session: Session, problem_id: int, viewer: Person) -> int:
    """This is also the number of the newest. Raises `NotFound` for another's problem."""
    query = select(func.count(col(PassportVersion.id))).join(Problem)
    count = session.exec(query.where(Problem.id == problem_id, is_editable_by(viewer))).one()
    if not count:
        raise NotFound
    return count


def find_version(
    session: Session, problem_id: int, viewer: Person, number: int | None = None
) -> tuple[PassportVersion, int]:
    """A version by its number from 1, or else the newest; and the number of the newest."""
    newest = count_versions(session, problem_id, viewer)
    if number is not None and not 1 <= number <= newest:
        raise NotFound
    ids = select(PassportVersion.id).filter_by(problem_id=problem_id)
    found = ids.order_by(col(PassportVersion.id)).offset((number or newest) - 1).limit(1)
    return session.get_one(PassportVersion, session.exec(found).one()), newest
