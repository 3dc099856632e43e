/* Mistake: <= in place of < prints one space too many before each row. */
#include <stdio.h>

int main(void) {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    for (int row = 1; row <= n; row++) {
        int width = 2 * row - 1;
        for (int i = 0; i <= n - row; i++) putchar(' ');
        for (int i = 1; i <= width; i++) putchar(row == n || i == 1 || i == width ? '*' : '.');
        putchar('\n');
    }
    return 0;
}
