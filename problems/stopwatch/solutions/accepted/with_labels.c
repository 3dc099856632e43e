#include <stdio.h>

int main(void) {
    int t;
    printf("Enter the time in seconds: ");
    if (scanf("%d", &t) != 1) return 1;
    printf("Hours = %d\n", t / 3600);
    printf("Minutes = %d\n", t / 60 % 60);
    printf("Seconds = %d\n", t % 60);
    return 0;
}
