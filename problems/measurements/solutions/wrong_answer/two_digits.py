# Mistake: two digits after the point are too few for the accuracy asked.
n = int(input())
values = list(map(int, input().split()))
mean = sum(values) / n
spread = sum(abs(x - mean) for x in values) / n
print(f"{mean:.2f} {spread:.2f}")
