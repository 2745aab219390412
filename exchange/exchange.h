/* The operations on keys. Each table serves all the key types. */
#ifndef MIKE_EXCHANGE_EXCHANGE_H
#define MIKE_EXCHANGE_EXCHANGE_H

#include <openssl/core.h>

extern const OSSL_DISPATCH mike_keyexch_dispatch[];
extern const OSSL_DISPATCH mike_kem_dispatch[];
extern const OSSL_DISPATCH mike_cipher_dispatch[];

#endif
