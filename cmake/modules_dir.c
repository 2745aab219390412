/* Prints the directory in which libcrypto looks for modules. */
#include <stdio.h>

#include <openssl/crypto.h>

int main(void)
{
    const char *directory = OPENSSL_info(OPENSSL_INFO_MODULES_DIR);

    return directory == NULL || fputs(directory, stdout) == EOF;
}
