/* The task as a C programmer would write it: fgets, atol, and a table of frontiers for each board.
 * Built with -DMAIN, it is a program that reads tasks, each with its number of queries. */
#ifdef MAIN
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static uint64_t hop(uint64_t b) {
    uint64_t one = (b >> 1 & 0x7F7F7F7F7F7F7F7F) | (b & 0x7F7F7F7F7F7F7F7F) << 1;
    uint64_t two = (b >> 2 & 0x3F3F3F3F3F3F3F3F) | (b & 0x3F3F3F3F3F3F3F3F) << 2;
    return one << 16 | one >> 16 | two << 8 | two >> 8;
}

int main(int argc, char **argv) {
    FILE *file = fopen(argv[1], "r");
    char line[64], letters[64];
    uint64_t frontiers[132];
    while (fgets(line, sizeof line, file)) {
        uint64_t free = 0;
        for (int rank = 7; rank >= 0; rank--) {
            if (rank < 7 && !fgets(line, sizeof line, file)) return 1;
            for (int x = 0; x < 8; x++) {
                free |= (uint64_t)(line[x] != 'x') << (8 * rank + x);
                if (line[x] == 'N') frontiers[0] = 1ULL << (8 * rank + x);
            }
        }
        long last = 0;
        for (; last < 2 || frontiers[last] != frontiers[last - 2]; last++)
            frontiers[last + 1] = hop(frontiers[last]) & free;
        if (!fgets(line, sizeof line, file)) return 1;
        long count = atol(line);
        for (long query = 0; query < count; query++) {
            if (query >= 63 || !fgets(line, sizeof line, file)) return 1;
            long k = atol(line + 3);
            uint64_t frontier = frontiers[k < last ? k : last - ((k - last) & 1)];
            letters[query] = "NY"[frontier >> (8 * (line[1] - '1') + line[0] - 'a') & 1];
        }
        letters[count] = '\n';
        fwrite(letters, 1, count + 1, stdout);
    }
    return 0;
}
#endif
