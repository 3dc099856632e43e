from quizzing import CAPITAL, ESSAY, set_quiz, take


def furnish(room):
    quiz = set_quiz(room, (CAPITAL, ESSAY), max_attempts=2)
    return {"quiz_id": quiz, "attempt_id": take(room, quiz, "0", "Because."), "sitting_id": 1}
