fn main() {
    let mut lines = std::io::stdin().lines().map(Result::unwrap);
    let mut hours: Vec<i32> = lines.next().unwrap().split(' ').flat_map(str::parse).collect();
    for line in lines.take_while(|line| line != "End") {
        let words: Vec<_> = line.split(' ').collect();
        if words[0] == "Count" {
            let sign = i32::from(words[1] == "Incomplete") - i32::from(words[1] == "Dropped");
            println!("{}", hours.iter().filter(|value| value.signum() == sign).count());
        } else if let Some(value) = hours.get_mut(words[1].parse().unwrap_or(usize::MAX)) {
            *value = words.get(2).map_or(-i32::from(words[0] == "Drop"), |word| word.parse().unwrap());
        }
    }
    hours.into_iter().filter(|&value| value > 0).for_each(|value| print!("{value} "));
}
