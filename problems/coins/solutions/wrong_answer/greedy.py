# Mistake: always takes the largest coin that fits, so 6 becomes 4 + 1 + 1 and not 3 + 3.
n, s = map(int, input().split())
count = 0
for coin in sorted(map(int, input().split()), reverse=True):
    count += s // coin
    s %= coin
print(count if s == 0 else -1)
