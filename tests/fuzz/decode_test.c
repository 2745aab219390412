/* Key files, in DER and PEM. A key that is read must survive being written and read again. */
#include <string.h>

#include <openssl/decoder.h>
#include <openssl/err.h>

#include "tests/fuzz/fuzz.h"

/* Adds an attribute and the public key of RFC 5958 to a file whose length fits one byte. */
static buffer with_optional_fields(const fixture *f)
{
    buffer file = f->pkcs8;

    append(&file, BYTES_OF("\xa0\x0c\x30\x0a\x06\x03\x55\x04\x03\x31\x03\x0c\x01\x41"));
    append(&file, (bytes){(uint8_t[]){0x81, (uint8_t)(f->public.len + 1), 0}, 3});
    append(&file, view(&f->public));
    file.data[4] = 1; /* the version */

    buffer longer = {{0x30, 0x81, (uint8_t)(file.len - 2)}, 3};
    append(&longer, (bytes){file.data + 2, file.len - 2});
    return longer;
}

void fuzz_seeds(const fixture *f)
{
    buffer file;

    add_seed(f, true, view(&f->pkcs8));
    add_seed(f, true, view(&f->spki));
    if (f->type != key_types)
        return;
    REQUIRE(encode_key(&file, f->key, EVP_PKEY_KEYPAIR, "PEM", NULL, NULL, NULL));
    add_seed(f, true, view(&file));
    REQUIRE(encode_key(&file, f->key, EVP_PKEY_PUBLIC_KEY, "PEM", NULL, NULL, NULL));
    add_seed(f, true, view(&file));
    file = with_optional_fields(f);
    REQUIRE(is_same_key(decode_key(view(&file), NULL), f->key));
    add_seed(f, true, view(&file));
}

static void check_round_trip(const EVP_PKEY *key)
{
    buffer file;
    size_t len = 0;
    int selection = EVP_PKEY_get_raw_private_key(key, NULL, &len) ? EVP_PKEY_KEYPAIR : EVP_PKEY_PUBLIC_KEY;

    ERR_clear_error();
    CHECK(encode_key(&file, key, selection, "DER", NULL, NULL, NULL));
    CHECK(is_same_key(decode_key(view(&file), NULL), key));
}

void fuzz_one(const fixture *f, bool variant, bytes input)
{
    /* Collecting the decoders costs far more than running them, so it is done once. */
    static OSSL_DECODER_CTX *decoders;
    static EVP_PKEY *key;
    const uint8_t *data = input.data;

    (void)f;
    if (decoders == NULL)
        decoders = OSSL_DECODER_CTX_new_for_pkey(&key, NULL, NULL, NULL, 0, NULL, NULL);
    REQUIRE(decoders != NULL);
    if (!OSSL_DECODER_from_data(decoders, &data, &input.len))
        CHECK(key == NULL);
    else if (CHECK(key != NULL) && variant && strstr(EVP_PKEY_get0_type_name(key), "mike") != NULL)
        check_round_trip(key);
    ERR_clear_error();
    EVP_PKEY_free(key);
    key = NULL;
}
