/* The table that each instance of the mathematics exports: whole operations, on bytes. They allocate nothing,
 * and those on a private key wipe the stack that they used. */
#ifndef MIKE_OPERATIONS_H
#define MIKE_OPERATIONS_H

#include <stdbool.h>

#include "core/mike.h"

/* Of a prepared peer, and of a workspace. */
#define MIKE_ALIGNMENT 64

typedef struct mike_operations {
    const char *backend;
    size_t peer_size;
    size_t workspace_size;

    void (*keygen)(uint8_t *public_key, const uint8_t *private_key);

    /* For a key of the right length: the rules `range` and `subfield`; and all the rules. */
    mike_status (*check_quick_var)(const uint8_t *public_key);
    mike_status (*prepare_var)(void *peer, const uint8_t *public_key);

    /* Writes the four invariants, twice the size of a public key, and returns whether they are sound. The
     * caller wipes the workspace. */
    bool (*agree)(uint8_t *invariants, const uint8_t *private_key, const void *peer, void *workspace);
} mike_operations;

#endif
