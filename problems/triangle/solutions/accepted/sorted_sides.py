short, middle, long = sorted(map(int, input().split()))
if short + middle <= long:
    print("impossible")
elif short == long:
    print("equilateral")
elif middle in (short, long):
    print("isosceles")
else:
    print("scalene")
