from revising import FIXED, MISTYPED, passport, revise, start


def furnish(room):
    assignment = room.assign(passport(MISTYPED))
    room.submit(assignment=assignment)
    revise(room, assignment, passport(FIXED))
    return {"rejudge_id": start(room, assignment)}
