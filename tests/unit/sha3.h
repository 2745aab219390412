/* SHA3-256 for the cross builds' tests, which have no libcrypto. The product never uses it. */
#ifndef MIKE_TEST_SHA3_H
#define MIKE_TEST_SHA3_H

#include <stddef.h>
#include <stdint.h>

void sha3_256(uint8_t hash[32], const uint8_t *message, size_t len);

#endif
