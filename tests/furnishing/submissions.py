def furnish(room):
    submission = room.submit()
    return {
        "course_id": room.course,
        "assignment_id": room.sum,
        "submission_id": submission,
        "start_from": submission,
        "code": "ru",
        "filename": "page.css",
    }
