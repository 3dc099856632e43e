from classroom import NOON

from esop.plugins.quiz.bank.demo import add_demo_questions
from esop.plugins.quiz.bank.pictures import keep_pictures
from esop.plugins.quiz.bank.transfer import hold_upload


def furnish(room):
    with room.db.writing() as session:
        question_id, *_ = add_demo_questions(session, room.course, NOON)
        (digest,) = keep_pictures(session, room.course, [b"GIF89a"])
    file_id = hold_upload(room.db, room.course, room.tom, "a.gift", b"Is it? {T}", NOON)
    return {"question_id": question_id, "picture_digest": digest, "question_file_id": file_id}
