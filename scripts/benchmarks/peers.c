/* The C that a careful programmer would write for the same jobs. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef uint64_t u64;
#if defined(__AVX512F__)
#define LANES 8
#else
#define LANES 4
#endif
typedef u64 vec __attribute__((vector_size(8 * LANES), aligned(8)));

#define DARK 0xAA55AA55AA55AA55
#define SIDEWAYS(b, n, left, right) ((((b) << n) & left) | (((b) >> n) & right))
#define DEFINE_HOP(name, type)                                              \
    static inline type name(type b) {                                       \
        type one = SIDEWAYS(b, 1, 0xFEFEFEFEFEFEFEFE, 0x7F7F7F7F7F7F7F7F);  \
        type two = SIDEWAYS(b, 2, 0xFCFCFCFCFCFCFCFC, 0x3F3F3F3F3F3F3F3F);  \
        return one << 16 | one >> 16 | two << 8 | two >> 8;                 \
    }
DEFINE_HOP(hop, u64)
DEFINE_HOP(hops, vec)

#if defined(__AVX512F__)
#include <immintrin.h>
static inline int any(vec v) { return _mm512_test_epi64_mask((__m512i)v, (__m512i)v); }
#elif defined(__AVX2__)
#include <immintrin.h>
static inline int any(vec v) { return !_mm256_testz_si256((__m256i)v, (__m256i)v); }
#else
static inline int any(vec v) { return (v[0] | v[1] | v[2] | v[3]) != 0; }
#endif

#define ROWS long n, const u64 *free, const u64 *starts, const u64 *targets, const u64 *k, char *out

/* The floor: read the inputs, write the output and solve nothing. */
void stream(ROWS) {
    char *restrict result = out;
    for (long i = 0; i < n; i++) result[i] = ((free[i] & starts[i] & targets[i]) ^ k[i]) != 0;
}

/* One hop if k is odd, then double hops until the frontier repeats or k runs out. */
void can_reach(ROWS) {
    for (long i = 0; i < n; i++) {
        u64 f = free[i], front = k[i] & 1 ? hop(starts[i]) & f : starts[i];
        for (u64 pairs = k[i] >> 1; pairs; pairs--) {
            u64 ahead = hop(hop(front) & f) & f;
            if (ahead == front) break;
            front = ahead;
        }
        out[i] = (front & targets[i]) != 0;
    }
}

/* The same with bitknight's two early exits: the wrong colour, and the first hit. */
void can_reach_early(ROWS) {
    for (long i = 0; i < n; i++) {
        u64 f = free[i], front = k[i] & 1 ? hop(starts[i]) & f : starts[i], pairs = k[i] >> 1;
        u64 goal = targets[i] & ((front & DARK ? DARK : 0) | (front & ~DARK ? ~DARK : 0));
        for (; pairs && (goal & f); pairs--) {
            u64 ahead = hop(hop(front) & f) & f, same = ahead == front;
            front = ahead;
            if (same || (ahead & goal)) break;
        }
        out[i] = (front & goal & (k[i] > 1 ? f : ~0ULL)) != 0;
    }
}

#define LOAD_LANES                                                           \
    vec f = *(vec *)(free + i), front = *(vec *)(starts + i);                \
    vec goal = *(vec *)(targets + i), moves = *(vec *)(k + i);               \
    vec odd = (vec)((moves & 1) != 0), pairs = moves >> 1;                   \
    front = (hops(front) & f & odd) | (front & ~odd);
typedef char bytes __attribute__((vector_size(LANES), aligned(1)));
#define STORE_LANES(v) *(bytes *)(out + i) = __builtin_convertvector(((v) != 0) & 1, bytes);

/* can_reach on a whole register of boards. n is a multiple of LANES. */
void can_reach_vector(ROWS) {
    for (long i = 0; i < n; i += LANES) {
        LOAD_LANES
        while (any(pairs)) {
            vec live = (vec)(pairs != 0), ahead = hops(hops(front) & f) & f;
            ahead = (ahead & live) | (front & ~live);
            pairs = (pairs - 1) & (vec)(ahead != front);
            front = ahead;
        }
        STORE_LANES(front & goal)
    }
}

void can_reach_vector_early(ROWS) {
    for (long i = 0; i < n; i += LANES) {
        LOAD_LANES
        vec live = (vec)(pairs != 0), hits = front & goal & ~live;
        goal &= f & live & (((vec)((front & DARK) != 0) & DARK) | ((vec)((front & ~DARK) != 0) & ~DARK));
        while (any(goal)) {
            vec ahead = hops(hops(front) & f) & f;
            hits |= ahead & goal;
            pairs -= 1;
            goal &= (vec)((hits == 0) & (ahead != front) & (pairs != 0));
            front = ahead;
        }
        STORE_LANES(hits)
    }
}

#define QUERIES long boards, long queries, const u64 *free, const u64 *starts, const u64 *targets, \
                const u64 *k, char *restrict out

/* The floor for many queries a board: read the queries, write the output and solve nothing. */
void stream_queries(QUERIES) {
    for (long i = 0; i < boards * queries; i++) out[i] = (targets[i] ^ k[i]) != 0;
}

/* For each board, write out its frontiers until they repeat. Then one look-up a query. */
void table_look_up(QUERIES) {
    u64 table[130];
    for (long board = 0; board < boards; board++) {
        u64 f = free[board], settled = 0;
        for (table[0] = starts[board];; settled += 2) {
            table[settled + 1] = hop(table[settled]) & f;
            u64 ahead = hop(table[settled + 1]) & f;
            if (ahead == table[settled]) break;
            table[settled + 2] = ahead;
        }
        for (long i = board * queries; i < (board + 1) * queries; i++) {
            u64 last = settled + (k[i] & 1);
            out[i] = (table[k[i] < last ? k[i] : last] & targets[i]) != 0;
        }
    }
}

void distance(long n, const u64 *free, const u64 *starts, const u64 *targets, int8_t *out) {
    for (long i = 0; i < n; i++) {
        u64 front = starts[i], unvisited = free[i] & ~front;
        int steps = 0;
        for (; front && !(front & targets[i]); steps++) {
            front = hop(front) & unvisited;
            unvisited ^= front;
        }
        out[i] = front ? steps : -1;
    }
}

void distance_maps(long n, const u64 *free, const u64 *starts, int8_t *out) {
    for (long i = 0; i < n; i++, out += 64) {
        u64 front = starts[i], unvisited = free[i] & ~front;
        memset(out, -1, 64);
        for (int steps = 0; front; steps++) {
            for (u64 rest = front; rest; rest &= rest - 1) out[__builtin_ctzll(rest)] = steps;
            front = hop(front) & unvisited;
            unvisited ^= front;
        }
    }
}

/* The fewest moves or -1, with the squares at each distance left in `layers`. */
static inline int bfs_layers(u64 free, u64 front, u64 targets, u64 *layers) {
    int steps = 0;
    for (free &= ~front; (layers[steps] = front) && !(front & targets); steps++) {
        front = hop(front) & free;
        free ^= front;
    }
    return front ? steps : -1;
}

void paths(long n, const u64 *free, const u64 *starts, const u64 *targets, int8_t *out) {
    u64 layers[65], table[64];
    for (int square = 0; square < 64; square++) table[square] = hop(1ULL << square);
    for (long i = 0; i < n; i++, out += 34) {
        u64 choices = targets[i];
        memset(out, -1, 34);
        for (int step = bfs_layers(free[i], starts[i], targets[i], layers); step >= 0; step--)
            choices = table[out[step] = __builtin_ctzll(choices & layers[step])];
    }
}

/* Backwards from the targets, so that only squares on a shortest route are counted. */
void count_shortest_paths(long n, const u64 *free, const u64 *starts, const u64 *targets, u64 *out) {
    u64 layers[65], table[64], counts[64];
    for (int square = 0; square < 64; square++) table[square] = hop(1ULL << square);
    for (long i = 0; i < n; i++) {
        u64 choices = targets[i], ahead = 0, total = 0;
        for (int step = bfs_layers(free[i], starts[i], targets[i], layers); step >= 0; step--) {
            u64 here = choices & layers[step];
            total = 0;
            for (u64 rest = here; rest; rest &= rest - 1) {
                u64 square = __builtin_ctzll(rest), sum = !ahead;
                for (u64 to = table[square] & ahead; to; to &= to - 1) sum += counts[__builtin_ctzll(to)];
                total += counts[square] = sum;
            }
            choices = hop(ahead = here);
        }
        out[i] = total;
    }
}

/* Queue BFS on a padded grid. `grid` is 1 on free squares and has a blocked border. The caller
   supplies the scratch arrays `open` and `queue`, and `moves` for the result, all of `size` items.
   It stops on reaching `target`, which is -1 for a whole map. Step j from `at` needs `clear`. */
#define DEFINE_BFS(name, clear, ...)                                                              \
    int name(long size, long w, const uint8_t *grid, uint8_t *restrict open,                   \
             int32_t *restrict queue, int32_t *restrict moves, long start, long target) {      \
        const long steps[8] = {__VA_ARGS__};                                                   \
        long head = 0, tail = 0;                                                               \
        memcpy(open, grid, size);                                                              \
        memset(moves, -1, size * sizeof *moves);                                               \
        open[start] = moves[start] = 0;                                                        \
        for (queue[tail++] = start; head < tail;) {                                            \
            long at = queue[head++];                                                           \
            int next = moves[at] + 1;                                                          \
            if (at == target) return next - 1;                                                 \
            _Pragma("GCC unroll 8") for (int j = 0; j < 8; j++) {                              \
                long to = at + steps[j];                                                       \
                if (open[to] && (clear)) open[to] = 0, moves[to] = next, queue[tail++] = to;   \
            }                                                                                  \
        }                                                                                      \
        return -1;                                                                             \
    }
#define LEAPS(a, b) \
    -b * w - a, -b * w + a, -a * w - b, -a * w + b, a * w - b, a * w + b, b * w - a, b * w + a
DEFINE_BFS(bfs_knight, 1, LEAPS(1, 2))
DEFINE_BFS(bfs_horse, grid[at + (j < 2 ? -w : j > 5 ? w : j & 1 ? 1 : -1)], LEAPS(1, 2))
DEFINE_BFS(bfs_camel, 1, LEAPS(1, 3))
DEFINE_BFS(bfs_king, 1, -w - 1, -w, -w + 1, -1, 1, w - 1, w, w + 1)
