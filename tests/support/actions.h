/* All that a program can ask of the provider, as one table for the checkers to go through. Unlike the helpers
 * of evp.h, an action survives the failure of any step, and keeps no copy of a secret. */
#ifndef MIKE_TEST_ACTIONS_H
#define MIKE_TEST_ACTIONS_H

#include "tests/support/fixture.h"

enum {
    ACTION_SECRET = 1, /* its result is a secret */
    ACTION_RANDOM = 2, /* it draws random bytes */
    ACTION_FILE = 4,   /* it reads or writes a key file */
    ACTION_AUTH = 8,   /* it needs OpenSSL 3.2 */
};

typedef struct action {
    const char *name;
    bool (*run)(const fixture *f, buffer *result);
    unsigned flags;
    size_t answer; /* the offset of the known result in a fixture, or 0 */
} action;

/* Steps through the actions that this OpenSSL has: from NULL to the first, and from the last to NULL. */
const action *next_action(const action *previous);

/* Returns whether it succeeded. Checks that a failure leaves nothing in the result. */
bool action_run(const action *a, const fixture *f, buffer *result);

/* Checks the result of a success. */
void action_check(const action *a, const fixture *f, const buffer *result);

/* Runs an action that must succeed, and checks it. */
void action_perform(const action *a, const fixture *f);

#endif
