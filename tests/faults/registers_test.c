/* Every assembly kernel preserves the callee-saved registers, on the calls that real operations make. */
#include <string.h>

#include "core/protocol.h"
#include "tests/support/backend.h"

/* guards.S */
extern struct guarded_kernel {
    const char *name;
    uint64_t calls, clobbered;
} guarded_kernels[];

static void exercise(const mike_backend *backend, const mike_set *set)
{
    uint8_t private_key[MIKE_MAX_PRIVATE_KEY_SIZE], public_key[MIKE_MAX_PUBLIC_KEY_SIZE];
    uint8_t secret[MIKE_SECRET_SIZE];
    mike_peer *peer = NULL;

    memset(private_key, 0x6c, sizeof(private_key));
    mike_clamp(set, private_key);
    REQUIRE(mike_keygen(backend, set, public_key, private_key) == MIKE_OK);
    REQUIRE(mike_peer_new_var(&peer, backend, set, public_key, mike_public_key_size(set)) == MIKE_OK);
    CHECK(mike_agree(NULL, secret, private_key, peer) == MIKE_OK);
    mike_peer_free(peer);
}

int main(void)
{
    for (int set = 0; set < MIKE_SET_COUNT; set++) {
        exercise(require_backend("adx"), mike_set_by_id(set));
        exercise(require_backend("avx2"), mike_set_by_id(set));
    }
    for (const struct guarded_kernel *kernel = guarded_kernels; kernel->name != NULL; kernel++) {
        check_context("%s", kernel->name);
        CHECK(kernel->calls > 0);
        CHECK(kernel->clobbered == 0);
    }
    return check_status();
}
