#include "provider/names.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include <openssl/crypto.h>
#include <openssl/objects.h>

/* Decoders ask for a key type by the long name of its OID. If OpenSSL already knew the OID under another
 * name, that name must be ours too. */
static void list_aliases(char *aliases, size_t size, const mike_type *type)
{
    int nid = OBJ_txt2nid(type->oid_text);
    const char *known = nid == NID_undef ? NULL : OBJ_nid2ln(nid);
    bool foreign = known != NULL && strcmp(known, type->name) != 0 && strchr(known, ':') == NULL;

    (void)snprintf(aliases, size, "%s:%s%s%s", type->name, type->oid_text, foreign ? ":" : "",
                   foreign ? known : "");
}

void mike_names_register(mike_names *names, const mike_host *host)
{
    /* OpenSSL 3.0 does not lock its table of objects. */
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

    /* A failure here is harmless: the numeric OID is an alias too. */
    host->set_error_mark(host->handle);

    /* The first use of that table reads the configuration, which may load us again: do so outside the lock.
     */
    (void)OPENSSL_init_crypto(OPENSSL_INIT_LOAD_CONFIG, NULL);

    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < MIKE_TYPE_COUNT; i++) {
        const mike_type *type = &mike_types[i];

        (void)host->obj_create(host->handle, type->oid_text, type->name, type->name);
        list_aliases(names->of_type[i], sizeof(names->of_type[i]), type);
    }
    pthread_mutex_unlock(&lock);
    host->pop_error_to_mark(host->handle);
}
