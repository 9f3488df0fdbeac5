package exam.mid;

import java.util.*;
import java.util.stream.*;

// The file is not named after this class.
public class TasksPlanner {
    public static void main(String[] arguments) {
        Scanner scanner = new Scanner(System.in);
        int[] hours = Arrays.stream(scanner.nextLine().split(" ")).mapToInt(Integer::parseInt).toArray();
        for (String line; !(line = scanner.nextLine()).equals("End"); ) {
            String[] words = line.split(" ");
            if (words[0].equals("Count")) {
                int sign = List.of("Dropped", "Completed", "Incomplete").indexOf(words[1]) - 1;
                System.out.println(Arrays.stream(hours).filter(value -> Integer.signum(value) == sign).count());
                continue;
            }
            int index = Integer.parseInt(words[1]);
            if (0 <= index && index < hours.length) {
                hours[index] = words.length > 2 ? Integer.parseInt(words[2]) : words[0].equals("Drop") ? -1 : 0;
            }
        }
        IntStream incomplete = Arrays.stream(hours).filter(value -> value > 0);
        System.out.println(incomplete.mapToObj(String::valueOf).collect(Collectors.joining(" ")));
    }
}
