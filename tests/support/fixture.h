/* A key type with its known answers from testdata/schemes.txt, whose names the fields have. */
#ifndef MIKE_TEST_FIXTURE_H
#define MIKE_TEST_FIXTURE_H

#include "tests/support/evp.h"

/* clang-format off */
#define FIXTURE_FIELDS(X) \
    X(ikm) X(private) X(public) X(pkcs8) X(spki) X(peer_private) X(peer) X(raw_secret) X(hkdf_default) \
    X(ikme) X(enc) X(kem_secret) X(auth_secret) X(mkem_output) X(mkem_secret) X(info) X(aad) X(plaintext) \
    X(ciphertext)
/* clang-format on */
#define FIXTURE_DECLARE(field) buffer field;

typedef struct fixture {
    const key_type *type;
    EVP_PKEY *key; /* made from `private` */
    FIXTURE_FIELDS(FIXTURE_DECLARE)
    buffer mkem_ciphertext; /* the part of mkem_output that is for `key` */
} fixture;

/* The provider must be loaded. */
fixture *fixture_new(const char *type);
void fixture_free(fixture *f);

#endif
