from classroom import NOON

from esop.course.materials.announcements import announce
from esop.course.materials.attachments import Upload
from esop.course.materials.pages import Writing, add_page, read_page


def furnish(room):
    notes = Upload("конспект.txt", b"notes")
    page = add_page(room.db, room.course, room.tom, Writing("Loops", "Read this."), [notes])
    return {
        "page_id": page,
        "attachment_id": read_page(room.db, room.course, page, room.tom, NOON).attachments[0].id,
        "announcement_id": announce(room.db, room.course, room.tom, "No class on Friday.", NOON),
    }
