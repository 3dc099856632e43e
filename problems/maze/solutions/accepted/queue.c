#include <stdio.h>

#define SIDE 150

static char maze[SIDE][SIDE + 1];
static struct Square {
    int row, column, steps;
} queue[SIDE * SIDE];

int main(void) {
    const int down[] = {1, -1, 0, 0}, right[] = {0, 0, 1, -1};
    int h, w, head = 0, tail = 0;
    if (scanf("%d %d", &h, &w) != 2) return 1;
    for (int row = 0; row < h; row++) {
        if (scanf("%150s", maze[row]) != 1) return 1;
        for (int column = 0; column < w; column++) {
            if (maze[row][column] == 'S') queue[tail++] = (struct Square){row, column, 0};
        }
    }
    while (head < tail) {
        struct Square here = queue[head++];
        for (int i = 0; i < 4; i++) {
            int row = here.row + down[i], column = here.column + right[i];
            if (row < 0 || row >= h || column < 0 || column >= w) continue;
            if (maze[row][column] == 'F') {
                printf("%d\n", here.steps + 1);
                return 0;
            }
            if (maze[row][column] == '.') {
                maze[row][column] = '#'; /* so that no square enters the queue twice */
                queue[tail++] = (struct Square){row, column, here.steps + 1};
            }
        }
    }
    puts("-1");
    return 0;
}
