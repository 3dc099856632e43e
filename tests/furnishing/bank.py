from editing import PICTURE, problem_of, send

from esop.course.bank.drafts import Origin


def furnish(room):
    problem = problem_of(room, room.sum)
    sent = send(room, origin=Origin(problem_id=problem), attachments={"plan.png": PICTURE})
    return {"problem_id": problem, "version": 2, "draft_id": sent.draft_id, "picture": "plan.png"}
