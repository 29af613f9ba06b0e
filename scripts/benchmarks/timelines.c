/* The C that a careful programmer would write for walls that move. */
#include <stdint.h>
#include <string.h>

#define PAD 2

/* Copy [time, rank, file] into frames with a blocked border, in which 1 is free. */
void pad_frames(long count, long height, long width, const char *blocked, char *restrict out) {
    long stride = width + 2 * PAD, area = stride * (height + 2 * PAD);
    memset(out, 0, count * area);
    for (long time = 0; time < count; time++)
        for (long rank = 0; rank < height; rank++) {
            char *row = out + time * area + (rank + PAD) * stride + PAD;
            for (long file = 0; file < width; file++) row[file] = !blocked[file];
            blocked += width;
        }
}

/* BFS on pairs of a frame and a square, a layer at a time. It uses up `unvisited`. */
static inline int search(long count, long area, char *unvisited, int32_t *restrict queues,
                         long start, long target, const int *steps, int step_count) {
    int32_t *layer = queues, *next = queues + area;
    long size = 1, frame = 0;
    layer[0] = start;
    unvisited[start] = 0;
    for (int depth = 1; size; depth++) {
        frame = frame + 1 < count ? frame + 1 : 0;
        char *restrict open = unvisited + frame * area;
        char was_open = open[target];
        long found = 0;
        for (long i = 0; i < size; i++)
            for (int step = 0; step < step_count; step++) {
                int32_t to = layer[i] + steps[step];
                if (open[to]) {
                    open[to] = 0;
                    next[found++] = to;
                }
            }
        if (was_open && !open[target]) return depth;
        int32_t *swap = layer;
        layer = next;
        next = swap;
        size = found;
    }
    return -1;
}

#define SEARCH long count, long area, long stride, char *unvisited, int32_t *queues, long start, long target

int timed_knight(SEARCH) {
    int s = stride;
    const int steps[] = {-2 * s - 1, -2 * s + 1, -s - 2, -s + 2, s - 2, s + 2, 2 * s - 1, 2 * s + 1};
    return search(count, area, unvisited, queues, start, target, steps, 8);
}

int timed_waiting_wazir(SEARCH) {
    const int steps[] = {-stride, -1, 0, 1, stride};
    return search(count, area, unvisited, queues, start, target, steps, 5);
}
