"""What the made-up class has to read, and its join code."""

from datetime import datetime

from esop.course.database import Database
from esop.course.demo.cast import Cast
from esop.course.demo.syllabus import DEADLINES, REVISED, START, evening
from esop.course.materials.announcements import announce
from esop.course.materials.attachments import Upload
from esop.course.materials.pages import Writing, add_page
from esop.course.people.joining import make_code

ANNOUNCEMENTS = {
    START: "Welcome! Late work is taken for three days, and loses 10% a day.",
    DEADLINES[REVISED] + 4: "*Three sticks* had no test with a flat triangle, such as `1 2 3`. "
    "It has now, and all your attempts were judged again.",
    -1: "This class is **made up**: its people, their programs and their marks. The verdicts are "
    "real. Nobody has sent *Sum of two numbers* yet, so try that one.",
}
INPUT = Writing(
    "Reading input in Python",
    """Each call of `input()` reads **one line**, as text. Split it, and make numbers of the parts:

```python
a, b = map(int, input().split())
```

| The input | How to read it |
|---|---|
| one integer $n$ | `n = int(input())` |
| $x_1, \\ldots, x_n$ on one line | `values = list(map(int, input().split()))` |

Print only what the statement asks for. Start from the attached file if you like.
""",
)
TEMPLATE = Upload("template.py", b"n = int(input())\nvalues = list(map(int, input().split()))\n")
GRAPHS = Writing("Searching a maze", "Visit the cells in the order of their distance.", draft=True)


def add_notices(db: Database, cast: Cast, now: datetime) -> None:
    for days, text in ANNOUNCEMENTS.items():
        announce(db, cast.course_id, cast.teacher, text, evening(now, days))
    add_page(db, cast.course_id, cast.teacher, INPUT, [TEMPLATE])
    add_page(db, cast.course_id, cast.teacher, GRAPHS)
    make_code(db, cast.course_id, cast.teacher, cast.groups[1], 14, now)
