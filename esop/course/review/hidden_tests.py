"""A test's input and answer, for staff who are looking at why a submission failed it."""

from sqlmodel import select

from esop.course.accounts import Person
from esop.course.courses import place_in
from esop.course.database import Database
from esop.course.errors import NotFound
from esop.course.problems import load_passport
from esop.course.tables import Assignment, Role, Submission
from esop.passport import Test


def reveal_test(db: Database, submission_id: int, number: int, viewer: Person) -> Test:
    """The test with this number, from 1, in the passport that the submission was judged by."""
    query = select(Submission.version_id, Assignment.course_id).join(Assignment)
    with db.reading() as session:
        found = session.exec(query.where(Submission.id == submission_id)).first()
        if found is None:
            raise NotFound
        version_id, course_id = found
        place_in(session, course_id, viewer, Role.ASSISTANT)
    tests = load_passport(db, version_id).tests
    if not 1 <= number <= len(tests):
        raise NotFound
    return tests[number - 1]
