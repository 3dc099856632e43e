from datetime import date
from decimal import Decimal

from classroom import NOON

from esop.course.gradebook.checkpoints import save_checkpoint
from esop.course.gradebook.outside import OutsideWork, add_column


def furnish(room):
    day = date(2020, 10, 1)
    exam = OutsideWork("Exam", Decimal(10), day)
    return {
        "account_id": room.ann.id,
        "column_id": add_column(room.db, room.course, room.tom, exam, NOON),
        "checkpoint_id": save_checkpoint(room.db, room.course, room.tom, "First", day),
    }
