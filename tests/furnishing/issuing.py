from classroom import NOON, RIGHT

from esop.course.issuing.runs import start_run
from esop.course.programs import Program


def furnish(room):
    run = start_run(room.db, room.sum, room.ann, Program(RIGHT.encode(), "a.py"), NOON, wake=tuple)
    return {"run_id": run, "account_id": room.ann.id}
