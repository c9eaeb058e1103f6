// Random play on Expert as one would write it in plain C, with the size fixed when compiling.
// Prints the best seconds for a step. batch.py builds it with -O3 -march=native.
#define _POSIX_C_SOURCE 199309L
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { R = 16, C = 30, N = R * C, M = 99, MINE = 9, HIDDEN = 10, PAD = 32 };

static double now(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return t.tv_sec + 1e-9 * t.tv_nsec;
}

static inline uint64_t next(uint64_t *s) { // splitmix64
    uint64_t z = (*s += 0x9e3779b97f4a7c15u);
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9u;
    z = (z ^ z >> 27) * 0x94d049bb133111ebu;
    return z ^ z >> 31;
}

static inline uint32_t below(uint64_t *s, uint32_t n) {
    __uint128_t m = (__uint128_t)next(s) * n;
    while (__builtin_expect((uint64_t)m < n, 0) && (uint64_t)m < -(uint64_t)n % n)
        m = (__uint128_t)next(s) * n;
    return m >> 64;
}

static uint8_t has_left[N], has_right[N];

// The last M steps of a forward Fisher-Yates shuffle on a 0/1 grid, then a 3x3 box sum.
static void deal(uint64_t seed, int spared, uint8_t *restrict board) {
    uint8_t grid[N + 2 * PAD] = {0}, sums[N + 2] = {0}, *mask = grid + PAD;
    uint64_t s = next(&seed);
    int n = N - (spared >= 0);
    for (int j = n - M; j < n; j++) {
        uint32_t t = below(&s, j + 1);
        mask[j] = mask[t];
        mask[t] = 1;
    }
    if (spared >= 0) mask[N - 1] = mask[spared], mask[spared] = 0;
    for (int i = 0; i < N; i++) sums[i + 1] = mask[i - C] + mask[i] + mask[i + C];
    for (int i = 0; i < N; i++) {
        uint8_t count = (sums[i] & has_left[i]) + sums[i + 1] + (sums[i + 2] & has_right[i]);
        board[i] = mask[i] ? MINE : count;
    }
}

static int reveal(const uint8_t *board, uint8_t *view, int at) {
    uint16_t stack[N];
    int top = 0, opened = 1;
    if ((view[at] = board[at]) == 0) stack[top++] = at;
    while (top) {
        int i = stack[--top], r = i / C, c = i % C;
        for (int y = r - (r > 0); y <= r + (r < R - 1); y++)
            for (int j = y * C + c - (c > 0); j <= y * C + c + (c < C - 1); j++)
                if (view[j] == HIDDEN) {
                    opened++;
                    if ((view[j] = board[j]) == 0) stack[top++] = j;
                }
    }
    return opened;
}

int main(void) {
    enum { GAMES = 1024, STEPS = 256 };
    for (int i = 0; i < N; i++)
        has_left[i] = i % C ? 255 : 0, has_right[i] = i % C < C - 1 ? 255 : 0;
    uint8_t *boards = calloc(GAMES, N), *views = calloc(GAMES, N), state[GAMES] = {0};
    uint16_t *actions = malloc(2 * GAMES * STEPS);
    uint64_t s = 1, dealt = 0, opened = 0;
    for (int i = 0; i < GAMES * STEPS; i++) actions[i] = below(&s, N);
    memset(views, HIDDEN, GAMES * N);
    double best_step = 1e9;
    for (int run = 0; run < 15; run++) {
        double t1 = now();
        memset(state, 0, GAMES), memset(views, HIDDEN, GAMES * N);
        for (int k = 0; k < STEPS; k++)
            for (int g = 0; g < GAMES; g++) { // state: 0 not dealt, 1 playing, 2 over
                uint8_t *board = boards + g * N, *view = views + g * N;
                int at = actions[k * GAMES + g];
                if (state[g] == 2) memset(view, HIDDEN, N), state[g] = 0;
                if (state[g] == 0) deal(dealt++, at, board), state[g] = 1;
                if (view[at] != HIDDEN) continue;
                opened += reveal(board, view, at);
                if (board[at] == MINE) state[g] = 2;
            }
        double t2 = now();
        if (t2 - t1 < best_step) best_step = t2 - t1;
    }
    printf("%g %llu\n", best_step / (GAMES * STEPS), (unsigned long long)opened);
}
