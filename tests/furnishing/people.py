from datetime import UTC, datetime

from esop.course.people.groups import add_group
from esop.course.people.joining import list_codes, make_code


def furnish(room):
    asked, now = (room.db, room.course, room.tom), datetime.now(UTC)
    make_code(*asked, None, 7, now)
    return {
        "account_id": room.ann.id,
        "group_id": add_group(*asked, "Evening"),
        "code_id": list_codes(*asked, now)[0].id,
    }
