# Mistake: expects a number on each line, so int("1 2") raises ValueError.
a = int(input())
b = int(input())
print(a + b)
