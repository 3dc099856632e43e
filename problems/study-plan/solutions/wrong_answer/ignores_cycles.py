# Mistake: never checks that every course was taken, so a cycle gives a short list and not -1.
n, m = map(int, input().split())
unlocks = [[] for _ in range(n + 1)]
waits_for = [0] * (n + 1)
for _ in range(m):
    a, b = map(int, input().split())
    unlocks[a].append(b)
    waits_for[b] += 1

order = [course for course in range(1, n + 1) if waits_for[course] == 0]
for course in order:
    for later in unlocks[course]:
        waits_for[later] -= 1
        if waits_for[later] == 0:
            order.append(later)
print(*order)
