hours = [int(word) for word in input().split()]
while (words := input().split()) != ["End"]:
    if words[0] == "Count":
        sign = {"Completed": 0, "Incomplete": 1, "Dropped": -1}[words[1]]
        print(sum((value > 0) - (value < 0) == sign for value in hours))
    elif 0 <= int(words[1]) < len(hours):
        hours[int(words[1])] = {"Complete": 0, "Drop": -1}.get(words[0], int(words[-1]))
print(*[value for value in hours if value > 0])
