/* The peak stack and heap of each operation, libcrypto's share included. */
#ifndef MIKE_BENCH_FOOTPRINT_H
#define MIKE_BENCH_FOOTPRINT_H

#include "tests/bench/library.h"

enum { FOOTPRINT_COUNT = 7, SMALL_STACK = 128 * 1024 };

typedef struct footprint {
    const char *action;
    size_t stack, heap;
} footprint;

/* Must come before any other use of libcrypto. */
void footprint_init(void);

/* Runs each operation on a thread with SMALL_STACK bytes of stack. One that needs more crashes. */
void footprint_measure(footprint results[FOOTPRINT_COUNT], const library *lib, const char *type);

#endif
