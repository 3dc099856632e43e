from string import ascii_lowercase

k = int(input()) % 26
moved = ascii_lowercase[k:] + ascii_lowercase[:k]
table = str.maketrans(ascii_lowercase + ascii_lowercase.upper(), moved + moved.upper())
print(input().translate(table))
