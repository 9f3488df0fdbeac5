#include <stdio.h>
#include <string.h>

int main(void) {
    int hours[51], count = 0, index, new_hours;
    char word[16];
    while (scanf("%d", &hours[count]) == 1) count++;
    while (scanf("%15s", word) == 1 && strcmp(word, "End") != 0) {
        if (strcmp(word, "Count") == 0 && scanf("%15s", word) == 1) {
            int sign = word[0] == 'I' ? 1 : word[0] == 'D' ? -1 : 0, total = 0;
            for (index = 0; index < count; index++) total += (hours[index] > 0) - (hours[index] < 0) == sign;
            printf("%d\n", total);
            continue;
        }
        new_hours = word[0] == 'D' ? -1 : 0;
        if (scanf("%d %d", &index, &new_hours) >= 1 && 0 <= index && index < count) hours[index] = new_hours;
    }
    for (index = 0; index < count; index++) {
        int value = hours[index];
        if (value > 0) printf("%d ", value);
    }
}
