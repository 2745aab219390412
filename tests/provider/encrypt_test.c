/* Public-key encryption: sizes, limits, overlapping buffers and envelopes. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include <openssl/rand.h>

#include "tests/support/evp.h"

enum { OVERHEAD = 112 + 16, LIMIT = 1 << 30 };

static EVP_PKEY *key;
static EVP_PKEY_CTX *sealer, *opener;

/* The plaintext lies at the given offset from the ciphertext, in one buffer. */
static void check_round_trip(size_t size, size_t offset)
{
    size_t room = offset + size + OVERHEAD, len = size + OVERHEAD;
    uint8_t *message = malloc(size + 1), *area = malloc(room);

    check_context("%zu bytes at offset %zu", size, offset);
    REQUIRE(message != NULL && area != NULL && RAND_bytes(message, (int)size + 1));
    memcpy(area + offset, message, size);
    CHECK_OK(EVP_PKEY_encrypt(sealer, area, &len, area + offset, size));
    CHECK(len == size + OVERHEAD);
    memset(area + len, 0, offset);
    len = size;
    CHECK_OK(EVP_PKEY_decrypt(opener, area + offset, &len, area, size + OVERHEAD));
    CHECK_BYTES(area + offset, len, message, size);
    free(message);
    free(area);
}

static void check_misuse(void)
{
    static uint8_t filler[1001];
    EVP_PKEY *public_key = public_copy(key);
    buffer sealed, out = {.len = OVERHEAD + 4};

    check_context("misuse");
    CHECK_REFUSED(EVP_PKEY_encrypt(sealer, out.data, &out.len, filler, 5), "output buffer is too small");
    CHECK_REFUSED(EVP_PKEY_encrypt(sealer, NULL, NULL, filler, 5), "null pointer");
    CHECK_REFUSED(encrypt_to(&out, (bytes){NULL, 5}, key, NULL), "null pointer");
    CHECK_REFUSED(decrypt_with(&out, (bytes){NULL, OVERHEAD}, key, NULL), "null pointer");
    CHECK_REFUSED(encrypt_to(&out, BYTES_OF(""), key, PARAMS(octets_param("info", (bytes){filler, 1001}))),
                  "the limit is 1000");
    CHECK_OK(encrypt_to(&out, BYTES_OF(""), key, PARAMS(octets_param("info", (bytes){filler, 1000}))));

    CHECK_OK(encrypt_to(&sealed, BYTES_OF("hello"), public_key, NULL));
    CHECK_REFUSED(decrypt_with(&out, view(&sealed), public_key, NULL), "private key is missing");
    out.len = 4;
    CHECK_REFUSED(EVP_PKEY_decrypt(opener, out.data, &out.len, sealed.data, sealed.len), "too small");

    /* An empty message is authenticated like any other. */
    CHECK_OK(encrypt_to(&sealed, (bytes){NULL, 0}, public_key, NULL));
    CHECK(decrypt_with(&out, view(&sealed), key, NULL) && out.len == 0);
    sealed.data[sealed.len - 1] ^= 1;
    CHECK_REFUSED(decrypt_with(&out, view(&sealed), key, NULL), "decryption failed");
    EVP_PKEY_free(public_key);
}

/* The input is unreadable, so a refusal that is not at once would crash. */
static void check_limit(void)
{
    uint8_t *nothing = mmap(NULL, 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    size_t size = 0;
    buffer out;

    check_context("limit");
    REQUIRE(nothing != MAP_FAILED);
    CHECK(EVP_PKEY_encrypt(sealer, NULL, &size, nothing, LIMIT) > 0 && size == (size_t)LIMIT + OVERHEAD);
    CHECK(EVP_PKEY_decrypt(opener, NULL, &size, nothing, LIMIT + OVERHEAD) > 0 && size == LIMIT);
    CHECK_REFUSED(EVP_PKEY_encrypt(sealer, NULL, &size, nothing, LIMIT + 1), "message is too long");
    CHECK_REFUSED(encrypt_to(&out, (bytes){nothing, SIZE_MAX}, key, NULL), "message is too long");
    CHECK_REFUSED(decrypt_with(&out, (bytes){nothing, LIMIT + OVERHEAD + 1}, key, NULL),
                  "message is too long");
    CHECK_REFUSED(
        encrypt_to(&out, BYTES_OF(""), key, PARAMS(octets_param("aad", (bytes){nothing, LIMIT + 1}))),
        "the limit is");
    munmap(nothing, 4096);
}

/* An output of two pages. The first write to the second one faults, and so shows the first one half way. */
static uint8_t *watched;
static size_t page_size;
static volatile sig_atomic_t byte_seen;

static void look_and_go_on(int signal_number, siginfo_t *info, void *context)
{
    (void)signal_number;
    (void)info;
    (void)context;
    byte_seen = watched[0];
    mprotect(watched + page_size, page_size, PROT_READ | PROT_WRITE);
}

static int watched_decrypt(bytes ciphertext)
{
    struct sigaction action = {.sa_sigaction = look_and_go_on, .sa_flags = SA_SIGINFO}, old;
    size_t len = 2 * page_size;

    watched[0] = '?';
    byte_seen = -1;
    REQUIRE(sigaction(SIGSEGV, &action, &old) == 0 &&
            mprotect(watched + page_size, page_size, PROT_READ) == 0);
    int result = EVP_PKEY_decrypt(opener, watched, &len, ciphertext.data, ciphertext.len);
    REQUIRE(sigaction(SIGSEGV, &old, NULL) == 0);
    return result;
}

static void check_nothing_is_released_early(void)
{
    check_context("a watched output");
    page_size = (size_t)sysconf(_SC_PAGESIZE);
    watched = mmap(NULL, 2 * page_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

    uint8_t *room = malloc(2 * page_size + OVERHEAD);
    bytes sealed = {room, 2 * page_size + OVERHEAD};
    REQUIRE(watched != MAP_FAILED && sealed.data != NULL);
    memset(watched, 'P', 2 * page_size);
    CHECK_OK(EVP_PKEY_encrypt(sealer, sealed.data, &sealed.len, watched, 2 * page_size));
    CHECK_OK(watched_decrypt(sealed));
    CHECK(byte_seen == 'P');
    sealed.data[sealed.len - 1] ^= 1;
    CHECK_REFUSED(watched_decrypt(sealed), "decryption failed");
    CHECK(byte_seen == 0);
    free(room);
    munmap(watched, 2 * page_size);
}

static void check_envelope(const char *type)
{
    static const uint8_t message[] = "in an envelope";
    EVP_PKEY *recipient = generate_key(type);
    EVP_CIPHER_CTX *ctx = EVP_CIPHER_CTX_new();
    uint8_t *wrapped = malloc((size_t)EVP_PKEY_get_size(recipient));
    uint8_t iv[EVP_MAX_IV_LENGTH], sealed[sizeof(message)], opened[sizeof(message)];
    int wrapped_len = 0, len = 0;

    check_context("envelope for %s", type);
    REQUIRE(ctx != NULL && wrapped != NULL);
    CHECK_OK(EVP_SealInit(ctx, EVP_aes_256_ctr(), &wrapped, &wrapped_len, iv, &recipient, 1));
    CHECK_OK(EVP_SealUpdate(ctx, sealed, &len, message, sizeof(message)));
    CHECK_OK(EVP_OpenInit(ctx, EVP_aes_256_ctr(), wrapped, wrapped_len, iv, recipient));
    CHECK_OK(EVP_OpenUpdate(ctx, opened, &len, sealed, sizeof(sealed)));
    CHECK_BYTES(opened, (size_t)len, message, sizeof(message));
    free(wrapped);
    EVP_CIPHER_CTX_free(ctx);
    EVP_PKEY_free(recipient);
}

int main(void)
{
    static const size_t sizes[] = {0, 1, 4095, 4096, 4097, 10000000};

    use_mike();
    key = generate_key("x25519-mike-fast1");
    sealer = context_of(key);
    opener = context_of(key);
    REQUIRE(EVP_PKEY_encrypt_init(sealer) > 0 && EVP_PKEY_decrypt_init(opener) > 0);
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        check_round_trip(sizes[i], 0);
        check_round_trip(sizes[i], OVERHEAD);
        check_round_trip(sizes[i], sizes[i] + OVERHEAD);
    }
    check_misuse();
    check_limit();
    check_nothing_is_released_early();
    for (size_t i = 0; i < TYPE_COUNT; i++)
        check_envelope(key_types[i].name);
    EVP_PKEY_CTX_free(sealer);
    EVP_PKEY_CTX_free(opener);
    EVP_PKEY_free(key);
    return check_status();
}
