# Mistake: the minutes that went into the hours are counted again.
t = int(input("Enter t: "))
print("Hours =", t // 3600)
print("Minutes =", t // 60)
print("Seconds =", t % 60)
