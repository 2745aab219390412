/* Full TLS 1.3 handshakes between a client and a server in one thread, with no sockets. */
#ifndef MIKE_BENCH_HANDSHAKE_H
#define MIKE_BENCH_HANDSHAKE_H

#include <openssl/ssl.h>

#include "tests/bench/workload.h"

typedef struct tls_pair {
    SSL_CTX *client, *server;
    const char *group;
} tls_pair;

/* Both know only this group. The server sends no tickets, and signs with Ed25519, whose length is fixed. */
tls_pair tls_pair_new(const library *lib, const char *group);
void tls_pair_free(tls_pair pair);

/* Takes a tls_pair, and returns the bytes sent both ways. */
operation run_handshake;

#endif
