let hours; // A sample call must not set this.

function countTasks(status) {
  const sign = ["Dropped", "Completed", "Incomplete"].indexOf(status) - 1;
  return hours.filter((value) => Math.sign(value) === sign).length;
}

function tasksPlanner(lines) {
  hours ??= lines.shift().split(" ").map(Number);
  for (const [command, argument, newHours] of lines.map((line) => line.split(" "))) {
    if (command === "Count") console.log(countTasks(argument));
    else if (argument in hours) hours[argument] = { Complete: 0, Drop: -1 }[command] ?? Number(newHours);
  }
  return hours.filter((value) => value > 0).join(" ");
}

console.log(tasksPlanner(["1 -1 2", "Count Dropped", "End"]))
tasksPlanner(["4 5", "Drop 0", "End"]);
