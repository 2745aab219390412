# Finds OpenSSL, and writes the openssl.cnf that loads the module from the build tree.

find_package(OpenSSL 3.0 REQUIRED)
find_program(MIKE_OPENSSL_COMMAND openssl HINTS ${OPENSSL_INCLUDE_DIR}/../bin
             DOC "The openssl command of the OpenSSL that the module is built against")

# Writes the sections that activate the module in `module_dir`, after the lines in `preamble`.
function(mike_write_configuration output module_dir preamble)
    configure_file(${PROJECT_SOURCE_DIR}/cmake/openssl.cnf.in ${output} @ONLY)
endfunction()

set(MIKE_MODULE_DIR ${PROJECT_BINARY_DIR}/ossl-modules)
set(MIKE_OPENSSL_CONF ${PROJECT_BINARY_DIR}/openssl.cnf)
mike_write_configuration(${MIKE_OPENSSL_CONF} ${MIKE_MODULE_DIR} [[
# Loads MIKE from the build tree, when OPENSSL_CONF names this file.
openssl_conf = openssl_init
config_diagnostics = 1
]])
