n, s = map(int, input().split())
seen = {}
for item, price in enumerate(map(int, input().split()), start=1):
    if s - price in seen:
        print(seen[s - price], item)
        break
    seen[price] = item
else:
    print(-1)
