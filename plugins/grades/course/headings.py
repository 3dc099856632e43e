"""What a heading, in English or Russian, tells of its column."""

import re

_PERSONAL = re.compile(
    r"\b(sex|gender|(fe)?male|ages?|birth\w*|born|dob|regions?|city|town|village|district|country"
    r"|address|zip|post(al|code)|residence|hometown|urban|rural|nationality|nacionality|foreign\w*"
    r"|citizen\w*|international|ethnic\w*|race|religio\w+|disab\w+|health|pregnan\w+|special needs"
    r"|marital|married|partner|romantic|famil\w+|fam(size|sup|rel)|pstatus|[mf](edu|job)|orphan"
    r"|(mother|father|parent|sibling|guardian)\w*|income|salary|native|[dw]alc|alcohol"
    r"|пол|гендер\w*|возраст\w*|(полных|сколько( вам| тебе)?) лет|рождени\w|др|регион\w*|город\w*"
    r"|област[ьи]|район\w*|стран[аые]|адрес\w*|населенн\w+|жительств\w|проживани\w|прописк\w|откуда"
    r"|иногородн\w+|иностран(ец|цы)|национальн\w+|гражданств\w|этни\w+|раса|религи\w+|вероиспов\w+"
    r"|инвалид\w*|овз|здоровь\w|семейн\w+|семь[яие]|брак\w?|сирот\w+|родител\w+|мат(ь|ери)|от(ец|ца)"
    r"|доход\w*|зарплат\w|родной)\b"
)
_CONTACT = re.compile(r"\b(e ?mail|(tele)?phone|passport|почт[аы]|телефон\w*|паспорт\w*|снилс)\b")
_GRADE = re.compile(
    r"((final|exam) )?(grade|mark|result)|final|outcome"
    r"|((итоговая|экзаменационная) )?(оценка|отметка)( за экзамен)?|итог|результат"
)
_NUMBERED = re.compile(r"(c|checkpoint|кт|контрольная точка) ?(\d{1,3})")


def is_personal(heading: str) -> bool:
    """Such as sex, age, region, health or family."""
    return bool(_PERSONAL.search(_words(heading)))


def is_contact(heading: str) -> bool:
    return bool(_CONTACT.search(_words(heading)))


def is_grade(heading: str) -> bool:
    return bool(_GRADE.fullmatch(_words(heading)))


def is_checkpoint(heading: str, title: str, number: int) -> bool:
    numbered = _NUMBERED.fullmatch(words := _words(heading))
    return words == _words(title) or bool(numbered and int(numbered[2]) == number)


def _words(heading: str) -> str:
    spaced = re.sub(r"(?<=[a-zа-я])(?=[A-ZА-Я])", " ", heading)
    return " ".join(re.findall(r"[^\W_]+", spaced.casefold().replace("ё", "е")))
