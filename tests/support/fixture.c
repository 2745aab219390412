#include "tests/support/fixture.h"

#include <stdlib.h>
#include <string.h>

#define READ(field) f->field = copy_of(vectors_bytes(v, #field));

fixture *fixture_new(const char *type)
{
    fixture *f = calloc(1, sizeof(*f));
    vectors *v = vectors_open(TESTDATA "schemes.txt");

    REQUIRE(f != NULL);
    for (f->type = key_types; strcmp(f->type->name, type) != 0;)
        REQUIRE(++f->type < key_types + TYPE_COUNT);
    do
        REQUIRE(vectors_next(v));
    while (strcmp(vectors_text(v, "type"), type) != 0);
    FIXTURE_FIELDS(READ)
    vectors_close(v);

    f->mkem_ciphertext = copy_of((bytes){f->mkem_output.data, f->enc.len + SECRET_SIZE});
    f->key = key_from_private(type, view(&f->private));
    REQUIRE(f->key != NULL);
    return f;
}

void fixture_free(fixture *f)
{
    EVP_PKEY_free(f->key);
    free(f);
}
