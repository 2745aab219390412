#include "provider/algorithms.h"

#include "exchange/exchange.h"
#include "keymgmt/keymgmt.h"

static OSSL_ALGORITHM entry(const char *names, const char *properties, const OSSL_DISPATCH *dispatch)
{
    return (OSSL_ALGORITHM){names, properties, dispatch, NULL};
}

void mike_algorithms_init(mike_algorithms *algorithms, const mike_host *host)
{
    OSSL_ALGORITHM *encoder = algorithms->encoders;
    OSSL_ALGORITHM *decoder = algorithms->decoders;

    mike_names_register(&algorithms->names, host);
    for (size_t i = 0; i < MIKE_TYPE_COUNT; i++) {
        const char *names = algorithms->names.of_type[i];

        algorithms->keymgmt[i] = entry(names, MIKE_PROPERTY, mike_keymgmt_dispatch[i]);
        algorithms->keyexch[i] = entry(names, MIKE_PROPERTY, mike_keyexch_dispatch);
        algorithms->kem[i] = entry(names, MIKE_PROPERTY, mike_kem_dispatch);
        algorithms->cipher[i] = entry(names, MIKE_PROPERTY, mike_cipher_dispatch);
        for (size_t j = 0; j < MIKE_ENCODER_COUNT; j++)
            *encoder++ = entry(names, mike_encoders[j].properties, mike_encoders[j].dispatch);
        for (size_t j = 0; j < MIKE_DECODER_COUNT; j++)
            *decoder++ = entry(names, mike_decoders[i][j].properties, mike_decoders[i][j].dispatch);
    }
}

const OSSL_ALGORITHM *mike_algorithms_query(const mike_algorithms *algorithms, int operation)
{
    switch (operation) {
    case OSSL_OP_KEYMGMT:
        return algorithms->keymgmt;
    case OSSL_OP_KEYEXCH:
        return algorithms->keyexch;
    case OSSL_OP_KEM:
        return algorithms->kem;
    case OSSL_OP_ASYM_CIPHER:
        return algorithms->cipher;
    case OSSL_OP_ENCODER:
        return algorithms->encoders;
    case OSSL_OP_DECODER:
        return algorithms->decoders;
    default:
        return NULL;
    }
}
