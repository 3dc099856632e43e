# Mistake: an item is remembered before the search, so it can be paired with itself.
n, s = map(int, input().split())
seen = {}
for item, price in enumerate(map(int, input().split()), start=1):
    seen[price] = item
    if s - price in seen:
        print(seen[s - price], item)
        break
else:
    print(-1)
