#include "tests/bench/footprint.h"

#include <malloc.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "tests/bench/workload.h"
#include "tests/support/check.h"

enum { PAINT = 0xa5, GUARD_SIZE = 1024 * 1024 };

/* Counted for each thread, so that the counting does not slow a benchmark of several. */
static _Thread_local ptrdiff_t heap_now, heap_peak;

static void *counted(void *block)
{
    heap_now += (ptrdiff_t)malloc_usable_size(block);
    if (heap_now > heap_peak)
        heap_peak = heap_now;
    return block;
}

static void *counting_malloc(size_t len, const char *file, int line)
{
    (void)file, (void)line;
    return counted(malloc(len));
}

static void *counting_realloc(void *block, size_t len, const char *file, int line)
{
    (void)file, (void)line;
    heap_now -= (ptrdiff_t)malloc_usable_size(block);
    return counted(realloc(block, len));
}

static void counting_free(void *block, const char *file, int line)
{
    (void)file, (void)line;
    heap_now -= (ptrdiff_t)malloc_usable_size(block);
    free(block);
}

void footprint_init(void)
{
    REQUIRE(CRYPTO_set_mem_functions(counting_malloc, counting_realloc, counting_free) == 1);
}

typedef struct job {
    operation *run;
    workload *subject;
    size_t heap;
} job;

static void *run_job(void *argument)
{
    job *j = argument;
    j->run(j->subject);
    j->heap = (size_t)heap_peak;
    return NULL;
}

static footprint weigh(const char *action, operation *run, workload *subject)
{
    uint8_t *guard = mmap(NULL, GUARD_SIZE + SMALL_STACK, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    REQUIRE(guard != MAP_FAILED);
    uint8_t *stack = guard + GUARD_SIZE;
    REQUIRE(mprotect(stack, SMALL_STACK, PROT_READ | PROT_WRITE) == 0);
    memset(stack, PAINT, SMALL_STACK);

    job j = {run, subject, 0};
    pthread_attr_t attributes;
    pthread_t thread;
    REQUIRE(pthread_attr_init(&attributes) == 0 &&
            pthread_attr_setstack(&attributes, stack, SMALL_STACK) == 0);
    REQUIRE(pthread_create(&thread, &attributes, run_job, &j) == 0 && pthread_join(thread, NULL) == 0);
    pthread_attr_destroy(&attributes);

    size_t untouched = 0;
    while (untouched < SMALL_STACK && stack[untouched] == PAINT)
        untouched++;
    munmap(guard, GUARD_SIZE + SMALL_STACK);
    return (footprint){action, SMALL_STACK - untouched, j.heap};
}

void footprint_measure(footprint results[FOOTPRINT_COUNT], const library *lib, const char *type)
{
    workload *w = workload_new(lib, type);
    workload_prepare_ciphertexts(w);
    workload_prepare_recipients(w, 3);
    results[0] = weigh("keygen", run_keygen, w);
    results[1] = weigh("derive", run_derive, w);
    results[2] = weigh("encapsulate", run_encapsulate, w);
    results[3] = weigh("decapsulate", run_decapsulate, w);
    results[4] = weigh("encrypt", run_encrypt, w);
    results[5] = weigh("decrypt", run_decrypt, w);
    results[6] = weigh("mkem-3", run_mkem, w);
    workload_free(w);
}
