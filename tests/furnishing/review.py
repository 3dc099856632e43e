from classroom import NOON

from esop.course.review.appeals import open_appeal
from esop.course.review.comments import add_comment


def furnish(room):
    return {
        "account_id": room.ann.id,
        "appeal_id": open_appeal(room.db, room.sum, room.ann, "Look again", NOON),
        "comment_id": add_comment(room.db, room.submit(), room.tom, 1, "Why?", NOON),
    }
