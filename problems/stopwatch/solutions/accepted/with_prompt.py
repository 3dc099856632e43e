minutes, seconds = divmod(int(input("Enter t: ")), 60)
hours, minutes = divmod(minutes, 60)
print(f"That is {hours} h, {minutes} min and {seconds} s.")
