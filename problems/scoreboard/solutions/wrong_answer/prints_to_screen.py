# Mistake: the right answer goes to the screen, and output.txt is never written.
from pathlib import Path

students = [line.split() for line in Path("input.txt").read_text().splitlines()[1:]]
students.sort(key=lambda student: (-int(student[1]), student[0]))
places = {}
for position, (name, points) in enumerate(students, start=1):
    print(places.setdefault(points, position), name, points)
