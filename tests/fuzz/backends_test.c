/* One back end against another: the same public key, the same verdict on a peer, and the same secret.
 * The input is a private key, then a peer: its public key or, so that it is valid, its private key. */
#include <string.h>

#include "core/protocol.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/backend.h"

typedef struct outcome {
    uint8_t public_key[MIKE_MAX_PUBLIC_KEY_SIZE], secret[MIKE_SECRET_SIZE];
    mike_status status;
} outcome;

void fuzz_seeds(const fixture *f)
{
    buffer input = f->private;

    require_backend("avx2"); /* skips now, since libFuzzer takes a later exit for a crash */
    append(&input, view(&f->peer));
    if (f->type->classical_size == 0) {
        add_seed(f, false, view(&input));
        add_seed(f, true, view(&input));
    }
}

static outcome run(const mike_backend *backend, const mike_set *set, bool peer_is_private, bytes input)
{
    uint8_t keys[MIKE_MAX_PRIVATE_KEY_SIZE + MIKE_MAX_PUBLIC_KEY_SIZE] = {0};
    uint8_t *other = keys + mike_private_key_size(set);
    outcome result = {0};
    mike_peer *peer = NULL;

    memcpy(keys, input.data, input.len < sizeof(keys) ? input.len : sizeof(keys));
    mike_clamp(set, keys);
    if (peer_is_private) {
        mike_clamp(set, other);
        REQUIRE(mike_keygen(backend, set, result.public_key, other) == MIKE_OK);
        other = result.public_key;
    }
    result.status = mike_peer_new_var(&peer, backend, set, other, mike_public_key_size(set));
    if (result.status == MIKE_OK)
        result.status = mike_agree(NULL, result.secret, keys, peer);
    mike_peer_free(peer);
    return result;
}

void fuzz_one(const fixture *f, bool variant, bytes input)
{
    static const char *const names[] = {"adx", "avx2"};
    const mike_set *set = mike_set_by_name(strstr(f->type->name, "mike-"));
    const outcome expected = run(NULL, set, variant, input);

    CHECK(!variant || expected.status == MIKE_OK);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        outcome got = run(require_backend(names[i]), set, variant, input);

        CHECK(memcmp(&got, &expected, sizeof(got)) == 0);
    }
}
