/* Mistake: the recursion remembers nothing, so it solves each amount again and again. */
#include <stdio.h>

static int n, coins[20];

static int fewest(int amount) {
    if (amount == 0) return 0;
    int best = -1;
    for (int i = 0; i < n; i++) {
        if (coins[i] > amount) continue;
        int rest = fewest(amount - coins[i]);
        if (rest != -1 && (best == -1 || rest + 1 < best)) best = rest + 1;
    }
    return best;
}

int main(void) {
    int s;
    if (scanf("%d %d", &n, &s) != 2) return 1;
    for (int i = 0; i < n; i++) {
        if (scanf("%d", &coins[i]) != 1) return 1;
    }
    printf("%d\n", fewest(s));
    return 0;
}
