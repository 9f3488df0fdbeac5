#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    std::vector<int> hours;
    for (int value; std::cin >> value;) hours.push_back(value);
    std::cin.clear();
    for (std::string command, status; std::cin >> command && command != "End";) {
        if (command == "Count" && std::cin >> status) {
            int sign = status == "Incomplete" ? 1 : status == "Dropped" ? -1 : 0;
            auto has_status = [=](int value) { return std::clamp(value, -1, 1) == sign; };
            std::cout << std::count_if(hours.begin(), hours.end(), has_status) << '\n';
            continue;
        }
        int index, new_hours = command == "Drop" ? -1 : 0;
        std::cin >> index;
        if (command == "Change") std::cin >> new_hours;
        if (0 <= index && index < int(hours.size())) hours[index] = new_hours;
    }
    for (int value : hours) {
        if (value > 0) std::cout << value << ' ';
    }
}
