/* After each action, no eight bytes of any secret are on the stack or in freed memory. Public keys differ
 * with private ones here, so this searches for the secrets where core_test.c compares two runs. */
#include <stdlib.h>
#include <string.h>

#include "core/protocol.h"
#include "tests/support/actions.h"
#include "tests/wiping/residue.h"

enum { PIECE = 8, MAX_SECRETS = 32 };

static struct secret {
    const char *name;
    buffer value;
} secrets[MAX_SECRETS];
static size_t secret_count;

static fixture *f;
static const action *current;
static buffer result;
static residue left;

static void add_secret(const char *name, bytes value)
{
    REQUIRE(secret_count < MAX_SECRETS);
    secrets[secret_count++] = (struct secret){name, copy_of(value)};
}

static void add_mike_secrets(const uint8_t *public_key)
{
    const mike_set *set = mike_set_by_name(strstr(f->type->name, "mike-"));
    const mike_operations *operations = mike_backend_operations(NULL, set);
    void *peer = NULL, *workspace = NULL;
    buffer invariants = {.len = 2 * mike_public_key_size(set)}, hash;

    REQUIRE(posix_memalign(&peer, MIKE_ALIGNMENT, operations->peer_size) == 0 &&
            posix_memalign(&workspace, MIKE_ALIGNMENT, operations->workspace_size) == 0);
    REQUIRE(operations->prepare_var(peer, public_key) == MIKE_OK &&
            operations->agree(invariants.data, f->private.data + f->type->classical_size, peer, workspace));
    REQUIRE(EVP_Q_digest(NULL, "SHA3-256", NULL, invariants.data, invariants.len, hash.data, &hash.len));
    add_secret("the invariants", view(&invariants));
    add_secret("MIKE's secret", view(&hash));
    free(peer);
    free(workspace);
}

static void add_derived(const char *name, const char *type, size_t private_size, bytes public_key)
{
    EVP_PKEY *own = key_from_private(type, (bytes){f->private.data, private_size});
    EVP_PKEY *peer = key_from_public(type, public_key);
    buffer secret;

    REQUIRE(derive(&secret, own, peer, NULL));
    add_secret(name, view(&secret));
    EVP_PKEY_free(own);
    EVP_PKEY_free(peer);
}

/* All the stages of the agreement between the fixture's key and another. */
static void add_agreement(uint8_t *public_key)
{
    size_t classical = f->type->classical_size;

    add_mike_secrets(public_key + classical);
    if (classical > 0) {
        add_derived("the classical secret", classical == 32 ? "X25519" : "X448", classical,
                    (bytes){public_key, classical});
        add_derived("the hybrid secret", f->type->name, f->private.len, (bytes){public_key, f->public.len});
    }
}

static void list_secrets(void)
{
    EVP_PKEY *ephemeral = key_from_seed(f->type->name, view(&f->ikme));
    buffer ephemeral_private = raw_private(ephemeral);

    EVP_PKEY_free(ephemeral);
    add_secret("the private key", view(&f->private));
    add_secret("the sender's private key", view(&f->peer_private));
    add_secret("the ephemeral private key", view(&ephemeral_private));
    add_secret("the key's seed", view(&f->ikm));
    add_secret("the ephemeral seed", view(&f->ikme));
    add_secret("the KEM's secret", view(&f->kem_secret));
    add_secret("the plaintext", view(&f->plaintext));
    add_agreement(f->peer.data);
    add_agreement(f->enc.data);
    add_agreement(f->mkem_output.data);
}

static bool holds_piece(const uint8_t *memory, size_t len, const buffer *secret)
{
    for (size_t at = 0; at + PIECE <= secret->len; at += PIECE / 2)
        if (memmem(memory, len, secret->data + at, PIECE) != NULL)
            return true;
    return false;
}

/* One of libcrypto's own decoders reads every DER file, whatever its key, and frees its copy unwiped. */
static bool is_beyond_reach(const freed_block *block)
{
    return strstr(block->file, "/decode_epki2pki.c") != NULL;
}

static void search(const char *name, const buffer *secret)
{
    check_context("%s: %s is on the stack", current->name, name);
    CHECK(!holds_piece(left.stack, sizeof(left.stack), secret));
    for (const freed_block *block = left.blocks; block < left.blocks + left.block_count; block++) {
        if (!is_beyond_reach(block) && holds_piece(left.freed + block->start, block->len, secret)) {
            check_context("%s: %s is in memory freed at %s:%d", current->name, name, block->file,
                          block->line);
            CHECK(false);
        }
    }
}

static void run_current(void)
{
    REQUIRE(action_run(current, f, &result));
}

int main(int argc, char **argv)
{
    REQUIRE(argc == 2);
    heap_install();
    use_mike();
    f = fixture_new(argv[1]);
    list_secrets();
    for (current = next_action(NULL); current != NULL; current = next_action(current)) {
        action_perform(current, f);
        residue_collect(&left, run_current);
        for (size_t i = 0; i < secret_count; i++)
            search(secrets[i].name, &secrets[i].value);
        if ((current->flags & ACTION_SECRET) != 0)
            search("the result", &result);
    }
    fixture_free(f);
    return check_status();
}
