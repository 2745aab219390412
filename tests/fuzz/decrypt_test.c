/* Decryption, with the ciphertext or the associated data as the input. Only the genuine pair opens. */
#include "tests/fuzz/fuzz.h"

void fuzz_seeds(const fixture *f)
{
    add_seed(f, false, view(&f->ciphertext));
    if (f->type == key_types)
        add_seed(f, true, view(&f->aad));
}

void fuzz_one(const fixture *f, bool variant, bytes input)
{
    variant = variant && f->type == key_types; /* every such input costs a whole agreement */

    bytes ciphertext = variant ? view(&f->ciphertext) : input, aad = variant ? input : view(&f->aad);
    bool is_genuine = is_equal(input, view(variant ? &f->aad : &f->ciphertext));
    buffer plaintext;

    if (decrypt_with(&plaintext, ciphertext, f->key,
                     PARAMS(octets_param("info", view(&f->info)), octets_param("aad", aad))))
        CHECK(is_genuine && is_equal(view(&plaintext), view(&f->plaintext)));
    else
        CHECK(!is_genuine && take_error(""));
}
