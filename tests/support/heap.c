#include "tests/support/heap.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>

#include <openssl/crypto.h>

#include "tests/support/check.h"

heap_state heap;

static void *allocate(size_t size, const char *file, int line)
{
    if (size == 0)
        return NULL;
    if (heap.countdown > 0 && --heap.countdown == 0) {
        heap.failed_file = file;
        heap.failed_line = line;
        return NULL;
    }

    /* Paint it, so that what it holds when it is freed was written by its owner. */
    void *block = malloc(size);
    REQUIRE(block != NULL);
    heap.blocks++;
    return memset(block, 0x5a, malloc_usable_size(block));
}

static void release(void *block, const char *file, int line)
{
    if (block == NULL)
        return;
    if (heap.on_free != NULL)
        heap.on_free((bytes){block, malloc_usable_size(block)}, file, line);
    heap.blocks--;
    free(block);
}

/* Always moves the block, as realloc may. */
static void *reallocate(void *block, size_t size, const char *file, int line)
{
    size_t old_size = malloc_usable_size(block);
    void *moved = allocate(size, file, line);

    if (moved != NULL && block != NULL)
        memcpy(moved, block, old_size < size ? old_size : size);
    if (moved != NULL || size == 0)
        release(block, file, line);
    return moved;
}

void heap_install(void)
{
    REQUIRE(CRYPTO_set_mem_functions(allocate, reallocate, release));
}

long heap_settled_blocks(void)
{
    OPENSSL_thread_stop();
    return heap.blocks;
}
