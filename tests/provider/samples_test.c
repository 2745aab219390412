/* Keys and ciphertexts that a release stored open in every later one. Never replace these samples: add more.
 */
#include "tests/support/evp.h"

#define SAMPLES TESTDATA "samples-1.0/"

static EVP_PKEY *read_sample(const char *type, const char *suffix)
{
    char path[4096];
    buffer file;

    (void)snprintf(path, sizeof(path), SAMPLES "%s.%s", type, suffix);
    FILE *in = fopen(path, "rb");
    REQUIRE(in != NULL);
    file.len = fread(file.data, 1, sizeof(file.data), in);
    (void)fclose(in);
    return decode_key(view(&file), "sample");
}

int main(void)
{
    size_t count = 0;

    use_mike();
    vectors *v = vectors_open(SAMPLES "ciphertexts.txt");
    for (; vectors_next(v); count++) {
        const char *type = vectors_text(v, "type");
        EVP_PKEY *key = read_sample(type, "key"), *public_key = public_copy(key);
        buffer got;

        CHECK(EVP_PKEY_is_a(key, type));
        CHECK_OK(is_same_key(read_sample(type, "encrypted.key"), key));
        CHECK_OK(is_same_key(read_sample(type, "pub"), public_key));
        CHECK_OK(decapsulate(&got, vectors_bytes(v, "kem"), key, NULL, NULL));
        CHECK_SAME(got, vectors_bytes(v, "kem_secret"));
        CHECK_OK(
            decapsulate(&got, vectors_bytes(v, "mkem"), key, NULL, PARAMS(text_param("operation", "MKEM"))));
        CHECK_SAME(got, vectors_bytes(v, "mkem_secret"));
        CHECK_OK(decrypt_with(&got, vectors_bytes(v, "ciphertext"), key, NULL));
        CHECK_SAME(got, vectors_bytes(v, "plaintext"));
        EVP_PKEY_free(key);
        EVP_PKEY_free(public_key);
    }
    vectors_close(v);
    CHECK(count == TYPE_COUNT);
    return check_status();
}
