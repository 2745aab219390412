#include "provider/secrets.h"

#include <openssl/crypto.h>
#include <openssl/rand.h>

#include "core/declassify.h"
#include "provider/errors.h"

enum { LIBCRYPTO_STACK_SIZE = 8192 };

bool mike_random_secret(const mike_context *context, uint8_t *out, size_t len)
{
    bool drawn = RAND_priv_bytes_ex(context->libctx, out, len, 0) > 0;

    mike_release_random_state(context);
    if (!drawn) {
        OPENSSL_cleanse(out, len);
        return MIKE_FAIL(context, MIKE_R_RANDOM);
    }
    MIKE_CLASSIFY(out, len); /* these bytes become a private key, or the seed of one */
    return true;
}

void mike_release_random_state(const mike_context *context)
{
    OPENSSL_thread_stop_ex(context->libctx);
}

__attribute__((noinline)) void mike_wipe_libcrypto_stack(void)
{
    uint8_t area[LIBCRYPTO_STACK_SIZE];

    OPENSSL_cleanse(area, sizeof(area));
}
