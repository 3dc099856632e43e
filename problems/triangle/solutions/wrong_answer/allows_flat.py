# Mistake: < in place of <= lets a flat "triangle" such as 1 2 3 through.
a, b, c = sorted(map(int, input().split()))
if a + b < c:
    print("impossible")
elif a == c:
    print("equilateral")
elif b in (a, c):
    print("isosceles")
else:
    print("scalene")
