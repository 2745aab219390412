/* Eight threads start each action at the same moment, on one key that nobody has validated yet. */
#include <pthread.h>

#include "tests/support/actions.h"

enum { THREADS = 8 };

static pthread_barrier_t barrier;

static void renew_key(fixture *f)
{
    EVP_PKEY_free(f->key);
    f->key = key_from_private(f->type->name, view(&f->private));
    REQUIRE(f->key != NULL);
}

static void *perform_all(void *f)
{
    for (const action *a = next_action(NULL); a != NULL; a = next_action(a)) {
        if (pthread_barrier_wait(&barrier) != 0) /* one thread of them */
            renew_key(f);
        pthread_barrier_wait(&barrier);
        action_perform(a, f);
    }
    return NULL;
}

int main(void)
{
    pthread_t threads[THREADS];

    use_mike();
    fixture *f = fixture_new("x25519-mike-fast1");
    REQUIRE(pthread_barrier_init(&barrier, NULL, THREADS) == 0);
    for (size_t i = 0; i < THREADS; i++)
        REQUIRE(pthread_create(&threads[i], NULL, perform_all, f) == 0);
    for (size_t i = 0; i < THREADS; i++)
        REQUIRE(pthread_join(threads[i], NULL) == 0);
    fixture_free(f);
    return check_status();
}
