# Mistake: tries every pair, and 40 000 items make 800 million of them.
def find_pair(prices, s):
    for i in range(len(prices)):
        for j in range(i + 1, len(prices)):
            if prices[i] + prices[j] == s:
                return f"{i + 1} {j + 1}"
    return "-1"


n, s = map(int, input().split())
print(find_pair(list(map(int, input().split())), s))
