namespace Exam;

class Program
{
    static void Main()
    {
        var hours = Console.ReadLine().Split().Select(int.Parse).ToArray();
        for (string[] words; (words = Console.ReadLine().Split())[0] != "End"; )
        {
            if (words[0] == "Count")
            {
                var sign = Array.IndexOf(["Dropped", "Completed", "Incomplete"], words[1]) - 1;
                Console.WriteLine(hours.Count(value => Math.Sign(value) == sign));
            }
            else if (int.Parse(words[1]) is var index && 0 <= index && index < hours.Length)
            {
                hours[index] = words.Length > 2 ? int.Parse(words[2]) : words[0] == "Drop" ? -1 : 0;
            }
        }
        Console.WriteLine(string.Join(" ", hours.Where(value => value > 0)));
    }
}
