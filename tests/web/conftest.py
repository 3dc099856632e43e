from classroom import plain_judge, room  # noqa: F401
