# find_package(mike) defines mike::mike, the shared library, and mike::mike_static.
include(CMakeFindDependencyMacro)
find_dependency(OpenSSL 3.0 COMPONENTS Crypto)
include("${CMAKE_CURRENT_LIST_DIR}/mike-targets.cmake")
