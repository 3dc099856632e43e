# Mistake: the numbers stay strings, so + glues them together: "1" + "2" is "12".
a, b = input().split()
print(a + b)
