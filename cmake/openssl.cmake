# Finds OpenSSL, and writes the openssl.cnf that loads the module from the build tree.

find_package(OpenSSL 3.0 REQUIRED)

set(MIKE_MODULE_DIR ${PROJECT_BINARY_DIR}/ossl-modules)
set(MIKE_OPENSSL_CONF ${PROJECT_BINARY_DIR}/openssl.cnf)
configure_file(cmake/openssl.cnf.in ${MIKE_OPENSSL_CONF} @ONLY)
