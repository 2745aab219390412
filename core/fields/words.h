/* Carries between 64-bit words, in constant time. */
#ifndef MIKE_FIELDS_WORDS_H
#define MIKE_FIELDS_WORDS_H

#include "core/fields/instance.h"

__extension__ typedef unsigned __int128 dword;
__extension__ typedef __int128 signed_dword;

#define UNROLL _Pragma("GCC unroll 24")

/* Word i of k * p, for k = 1 or 2. */
static inline uint64_t prime_word(int i, uint64_t k)
{
    if (i == FP_WORDS - 1)
        return k * FP_TOP - 1;
    return i == 0 ? 0 - k : UINT64_MAX;
}

/* Returns the low word of a + b + *carry, and leaves the rest in *carry. */
static inline uint64_t add_word(uint64_t a, uint64_t b, uint64_t *carry)
{
    dword sum = (dword)a + b + *carry;
    *carry = (uint64_t)(sum >> 64);
    return (uint64_t)sum;
}

/* Returns the low word of a - b - *borrow, and sets *borrow to 0 or 1. */
static inline uint64_t sub_word(uint64_t a, uint64_t b, uint64_t *borrow)
{
    dword difference = (dword)a - b - *borrow;
    *borrow = (uint64_t)(difference >> 64) & 1;
    return (uint64_t)difference;
}

static inline uint64_t or_words(const uint64_t *a, int count)
{
    uint64_t any = 0;

    for (int i = 0; i < count; i++)
        any |= a[i];
    return any;
}

/* r = a - b; returns the borrow. */
static inline uint64_t sub_words(uint64_t *r, const uint64_t *a, const uint64_t *b)
{
    uint64_t borrow = 0;
    UNROLL
    for (int i = 0; i < FP_WORDS; i++)
        r[i] = sub_word(a[i], b[i], &borrow);
    return borrow;
}

/* r = a - k * p; returns the borrow. */
static inline uint64_t sub_prime(uint64_t *r, const uint64_t *a, uint64_t k)
{
    uint64_t borrow = 0;
    UNROLL
    for (int i = 0; i < FP_WORDS; i++)
        r[i] = sub_word(a[i], prime_word(i, k), &borrow);
    return borrow;
}

/* r = a + k * p where the mask is set, and a elsewhere. */
static inline void add_prime(uint64_t *r, const uint64_t *a, uint64_t k, uint64_t where)
{
    uint64_t carry = 0;
    UNROLL
    for (int i = 0; i < FP_WORDS; i++)
        r[i] = add_word(a[i], prime_word(i, k) & where, &carry);
}

#endif
