# Mistake: prints a line for every occurrence, not one for each different word.
from collections import Counter

input()
words = input().lower().split()
counts = Counter(words)
for word in words:
    print(word, counts[word])
