"""Made-up questions for the demo's course."""

from datetime import datetime

from sqlmodel import Session

from esop.plugins.quiz.bank.store import add_questions
from esop.plugins.quiz.questions.model import FALSE, TRUE, Format, Kind, Option, Question, Text


def _choices(*options: tuple[str, float]) -> tuple[Option, ...]:
    return tuple(Option(Text(text), share) for text, share in options)


def _pairs(*pairs: tuple[str, str]) -> tuple[Option, ...]:
    return tuple(Option(Text(left), match=right) for left, right in pairs)


QUESTIONS = (
    Question(
        Kind.SINGLE,
        "Integer division",
        Text("What does this print?\n\n```python\nprint(7 // 2)\n```"),
        _choices(("`3`", 1), ("`3.5`", 0), ("`4`", 0), ("`1`", 0)),
        category="Basics/Numbers",
        feedback=Text("`//` rounds the quotient down."),
    ),
    Question(
        Kind.NUMERIC,
        "Area of a circle",
        Text(r"A program computes $\pi r^2$ for $r = 2$. Give the result to two decimal places."),
        (Option(Text("12.57", Format.PLAIN), 1, tolerance="0.01"),),
        category="Basics/Numbers",
    ),
    Question(
        Kind.MULTIPLE,
        "Immutable types",
        Text("Which of these Python types cannot be changed in place?"),
        _choices(("`str`", 0.5), ("`tuple`", 0.5), ("`list`", -0.5), ("`dict`", -0.5)),
        category="Basics/Types",
    ),
    Question(
        Kind.MATCHING,
        "Literals",
        Text("Match each value with its type."),
        _pairs(("`42`", "int"), ("`4.2`", "float"), ("`'42'`", "str"), ("", "bool")),
        category="Basics/Types",
    ),
    Question(
        Kind.TRUE_FALSE,
        "End of a range",
        Text("`range(1, 5)` includes 5."),
        (Option(TRUE, 0, Text("A range stops before its end.")), Option(FALSE, 1)),
        category="Loops",
    ),
    Question(
        Kind.SHORT,
        "Leaving a loop",
        Text("Which keyword leaves a loop at once?"),
        (Option(Text("break", Format.PLAIN), 1),),
        category="Loops",
    ),
    Question(
        Kind.SINGLE,
        "Binary search",
        Text("How many steps does binary search take on $n$ sorted items, at worst?"),
        _choices((r"$O(\log n)$", 1), ("$O(1)$", 0), ("$O(n)$", 0), (r"$O(n \log n)$", 0)),
        category="Loops",
    ),
    Question(
        Kind.ESSAY,
        "For or while",
        Text("When would you choose `while` over `for`? Give an example."),
        points=2,
        category="Essays",
        guidance=Text("One point for an unknown number of steps, one for the example."),
    ),
)


def add_demo_questions(session: Session, course_id: int, now: datetime) -> list[int]:
    return add_questions(session, course_id, QUESTIONS, now)
