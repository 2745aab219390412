/* Multiples of the secret kernel's generator K = P0 + [s]Q0 on the starting curve, from tables. */
#ifndef MIKE_COMB_H
#define MIKE_COMB_H

#include "core/curve.h"

/* The multiple of K that has order 4^h, for entry `which` of COMB_HEIGHTS. It stands in both halves. */
INTERNAL void comb_kernel_multiple(x_only *r, int which, const uint8_t *private_key, const curve *e);

#endif
