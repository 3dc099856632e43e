/* Mistake: total / n divides two integers, so the mean loses its fraction. */
#include <math.h>
#include <stdio.h>

int main(void) {
    int n, x[1000], total = 0;
    double distance = 0;
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 0; i < n; i++) {
        if (scanf("%d", &x[i]) != 1) return 1;
        total += x[i];
    }
    double mean = total / n;
    for (int i = 0; i < n; i++) distance += fabs(x[i] - mean);
    printf("%.8f %.8f\n", mean, distance / n);
    return 0;
}
