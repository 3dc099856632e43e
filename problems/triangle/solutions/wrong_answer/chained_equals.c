/* Mistake: a == b == c compares c with the 0 or 1 that a == b gives. */
#include <stdio.h>

int main(void) {
    int a, b, c;
    if (scanf("%d %d %d", &a, &b, &c) != 3) return 1;
    if (a >= b + c || b >= a + c || c >= a + b) {
        puts("impossible");
    } else if (a == b == c) {
        puts("equilateral");
    } else if (a == b || b == c || a == c) {
        puts("isosceles");
    } else {
        puts("scalene");
    }
    return 0;
}
