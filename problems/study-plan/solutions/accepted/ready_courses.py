n, m = map(int, input().split())
unlocks = [[] for _ in range(n + 1)]
waits_for = [0] * (n + 1)
for _ in range(m):
    a, b = map(int, input().split())
    unlocks[a].append(b)
    waits_for[b] += 1

ready = [course for course in range(1, n + 1) if waits_for[course] == 0]
order = []
while ready:
    course = ready.pop()
    order.append(course)
    for later in unlocks[course]:
        waits_for[later] -= 1
        if waits_for[later] == 0:
            ready.append(later)
print(" ".join(map(str, order)) if len(order) == n else -1)
