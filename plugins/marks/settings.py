"""What a teacher sets: the weights, the allowed error, and where solve time counts."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from sqlmodel import Session, col, delete, select

from esop.contracts import InputError, Phrase
from esop.kit.course import Assignment, Database, Person, Place, Role, place_in, place_to_change
from esop.kit.marking import read_number
from esop.measuring import default_weights, known_figures
from esop.plugins.marks.cells import program_assignment
from esop.plugins.marks.chores import MEASURE, TRAIN, ask_for_each_assignment
from esop.plugins.marks.criteria import TESTS
from esop.plugins.marks.rubric import DEFAULT_WEIGHTS
from esop.plugins.marks.tables import Setup, Untimed

ALLOWED_ERROR = 10.0
MAX_WEIGHT = 1000


@dataclass(frozen=True)
class Settings:
    rubric: Mapping[str, float] = field(default_factory=DEFAULT_WEIGHTS.copy)
    parts: Mapping[str, float] = field(default_factory=dict)  # those that differ from the default
    allowed_error: float = ALLOWED_ERROR  # percent of an assignment's points
    timed: bool = True
    untimed: tuple[int, ...] = ()  # assignments

    def times(self, assignment_id: int) -> bool:
        return self.timed and assignment_id not in self.untimed


def load_settings(session: Session, course_id: int) -> Settings:
    query = select(Untimed.assignment_id).join(Assignment).where(Assignment.course_id == course_id)
    untimed = tuple(sorted(session.exec(query)))
    if (setup := session.get(Setup, course_id)) is None:
        return Settings(untimed=untimed)
    chosen = setup.weights
    return Settings(
        {name: chosen.get(name, usual) for name, usual in DEFAULT_WEIGHTS.items()},
        {n: chosen[n] for n, usual in default_weights().items() if chosen.get(n, usual) != usual},
        *(setup.allowed_error, setup.timed, untimed),
    )


def open_settings(db: Database, course_id: int, viewer: Person) -> tuple[Place, Settings]:
    with db.reading() as session:
        course = place_in(session, course_id, viewer, Role.ASSISTANT)
        return course, load_settings(session, course_id)


def weighted_figures() -> dict[str, dict[str, float]]:
    """Each figure that is a weighted mean, with its parts' default weights, by full names."""
    return {
        name: {f"{name.partition('.')[0]}.{part}": each for part, each in figure.weights.items()}
        for name, figure in known_figures().items()
        if figure.weights
    }


def set_weights(
    db: Database, course_id: int, viewer: Person, typed: Mapping[str, str], timed: bool
) -> None:
    """`typed` has the weights by name; one that it lacks goes back to its default."""
    with db.writing() as session:
        place_to_change(session, course_id, viewer, Role.TEACHER)
        weights = {
            name: float(read_number(typed[name], MAX_WEIGHT)) if name in typed else usual
            for name, usual in (DEFAULT_WEIGHTS | default_weights()).items()
        }
        if not weights[TESTS]:
            raise InputError(Phrase("The tests must have a weight above 0."))
        if not all(any(weights[name] for name in parts) for parts in weighted_figures().values()):
            raise InputError(Phrase("Give a weight above 0 to one part of the level at least."))
        setup = _setup(session, course_id)
        setup.weights, setup.timed = weights, timed
        ask_for_each_assignment(MEASURE, session, course_id)


def set_allowed_error(db: Database, course_id: int, viewer: Person, typed: str) -> None:
    """It also trains again, even if nothing has changed since a training that failed."""
    with db.writing() as session:
        place_to_change(session, course_id, viewer, Role.TEACHER)
        _setup(session, course_id).allowed_error = float(read_number(typed.strip(" %"), 100))
        TRAIN.ask(session, course_id, course_id)


def set_timed(db: Database, assignment_id: int, viewer: Person, timed: bool) -> None:
    with db.writing() as session:
        course_id = program_assignment(session, assignment_id).course_id
        place_to_change(session, course_id, viewer, Role.TEACHER)
        session.exec(delete(Untimed).where(col(Untimed.assignment_id) == assignment_id))
        if not timed:
            session.add(Untimed(assignment_id=assignment_id))
        MEASURE.ask(session, course_id, assignment_id)


def _setup(session: Session, course_id: int) -> Setup:
    new = Setup(course_id=course_id, weights={}, allowed_error=ALLOWED_ERROR, timed=True)
    return session.get(Setup, course_id) or session.merge(new)
