n = int(input())
for row in range(1, n + 1):
    width = 2 * row - 1
    picture = "*" * width if row in (1, n) else "*" + "." * (width - 2) + "*"
    # center() adds spaces on the right too, which this problem allows.
    print(picture.center(2 * n - 1))
