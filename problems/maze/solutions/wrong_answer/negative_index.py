# Mistake: the index -1 is not ruled out, so the robot leaves one edge and appears at the other.
from collections import deque

h, w = map(int, input().split())
maze = [list(input()) for _ in range(h)]
queue = deque((r, c, 0) for r in range(h) for c in range(w) if maze[r][c] == "S")
answer = -1
while queue:
    row, column, steps = queue.popleft()
    for r, c in (row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1):
        try:
            square = maze[r][c]
        except IndexError:
            continue
        if square in ".F":
            maze[r][c] = "#"
            queue.append((r, c, steps + 1))
        if square == "F":
            answer = steps + 1
print(answer)
