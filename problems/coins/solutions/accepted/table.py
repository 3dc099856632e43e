n, s = map(int, input().split())
impossible = s + 1
fewest = [0] + [impossible] * s
for coin in map(int, input().split()):
    for amount in range(coin, s + 1):
        if fewest[amount - coin] + 1 < fewest[amount]:
            fewest[amount] = fewest[amount - coin] + 1
print(-1 if fewest[s] == impossible else fewest[s])
