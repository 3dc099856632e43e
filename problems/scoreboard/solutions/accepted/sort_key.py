from pathlib import Path

students = []
for line in Path("input.txt").read_text().splitlines()[1:]:
    name, points = line.split()
    students.append((name, int(points)))
students.sort(key=lambda student: (-student[1], student[0]))

places = {}
with Path("output.txt").open("w") as output:
    for position, (name, points) in enumerate(students, start=1):
        print(places.setdefault(points, position), name, points, file=output)
