# Mistake: a stack in place of a queue finds some path, but not always the shortest.
h, w = map(int, input().split())
maze = [list(input()) for _ in range(h)]
stack = [(r, c, 0) for r in range(h) for c in range(w) if maze[r][c] == "S"]
answer = -1
while stack:
    row, column, steps = stack.pop()
    for r, c in (row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1):
        if 0 <= r < h and 0 <= c < w and maze[r][c] in ".F":
            if maze[r][c] == "F":
                answer = steps + 1
            maze[r][c] = "#"
            stack.append((r, c, steps + 1))
print(answer)
