"""How teachers name a gradebook's columns, and what they write in place of a number."""

import math
import re


def _words(text: str) -> frozenset[str]:
    return frozenset(map(str.strip, text.split(",")))


# All are as `fold` leaves them. For `student`, the first that a table has is taken.
COLUMNS = {
    "student": (
        *("student", "студент", "фио", "ф.и.о", "name", "full name", "ученик", "фамилия"),
        *("обучающийся", "student id", "id", "login", "логин", "имя", "email"),
    ),
    "course": ("course", "курс", "дисциплина", "предмет"),
    "cohort": ("cohort", "поток", "набор", "year", "год", "учебный год", "term", "семестр"),
    "group": ("group", "группа", "class", "класс"),
    "outcome": ("outcome", "исход", "итог", "результат"),
    "left_after": ("left after",),
}
NO_CHECKPOINT = re.compile(
    r"(no|n|#|№.*|номер.*|age|возраст|sex|gender|пол|region|регион|phone|телефон"
    r"|(total|sum|average|mean|итого|всего|сумма|средн\w+)\b.*)?"
)
PASSED = _words(
    "pass, passed, distinction, p, зачет, зач, зачтено, сдал, сдала, сдано, аттестован, "
    "аттестована, атт, а, +, graduate, yes, да, true"
)
FAILED = _words(
    "fail, failed, withdrawn, withdrew, dropout, left, no, нет, false, незачет, не зачет, н/з, "
    "не зачтено, незачтено, не сдал, не сдала, не сдано, отчислен, отчислена, absent, abs, "
    "missing, missed, no show, not submitted, н, н/а, н/a, на, н.а, н\\а, н/я, н/б, нб, неявка, "
    "не явился, не явилась, не был, не была, не аттестован, не аттестована, н/атт, недопуск"
)
EXCUSED = _words("excused, exempt, ex, sick, ill, б, болел, болела, осв, ув, уваж, справка")
_FIVE_POINT = {
    **dict.fromkeys(_words("отлично, отл, a"), 5.0),
    **dict.fromkeys(_words("хорошо, хор, b"), 4.0),
    **dict.fromkeys(_words("удовлетворительно, удовл, уд, c"), 3.0),
    **dict.fromkeys(_words("d, e"), 3.0),
    **dict.fromkeys(_words("неудовлетворительно, неудовл, неуд, f, fx"), 2.0),
    **{str(mark): float(mark) for mark in range(1, 6)},
}


def mark_for(word: str) -> float | None:
    """∞ stands for the scale's top, −∞ for its bottom, NaN for no mark; None if it is unknown."""
    if word in EXCUSED or not word:
        return math.nan
    if word in PASSED or word in FAILED:
        return math.inf if word in PASSED else -math.inf
    return _FIVE_POINT.get(word.rstrip("+-−– "))
