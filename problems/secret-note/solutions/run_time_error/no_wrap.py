# Mistake: no % 26, so a letter moved past "z" raises IndexError.
from string import ascii_lowercase, ascii_uppercase

k = int(input())
hidden = ""
for character in input():
    if character in ascii_lowercase:
        hidden += ascii_lowercase[ascii_lowercase.index(character) + k]
    elif character in ascii_uppercase:
        hidden += ascii_uppercase[ascii_uppercase.index(character) + k]
    else:
        hidden += character
print(hidden)
