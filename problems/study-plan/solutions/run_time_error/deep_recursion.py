# Mistake: a long chain of rules goes past Python's limit of about 1000 nested calls.
n, m = map(int, input().split())
needs = [[] for _ in range(n + 1)]
for _ in range(m):
    a, b = map(int, input().split())
    needs[b].append(a)

taken = {}
order = []


def take(course):
    if course not in taken:
        taken[course] = False
        if not all(take(earlier) for earlier in needs[course]):
            return False
        taken[course] = True
        order.append(course)
    return taken[course]


if all(take(course) for course in range(1, n + 1)):
    print(*order)
else:
    print(-1)
