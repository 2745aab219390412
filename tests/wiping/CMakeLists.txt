add_library(wiping_residue STATIC EXCLUDE_FROM_ALL residue.c)
target_link_libraries(wiping_residue PUBLIC test_checkers)
mike_add_checker(core wiping_residue mike_core)
mike_add_checker(provider wiping_residue mike_core)

# A sanitizer's frames are not the product's.
if(NOT MIKE_SANITIZED)
    foreach(backend IN LISTS MIKE_BACKENDS)
        mike_add_check(core.${backend} wiping_core_test ${backend})
    endforeach()
    foreach(type mike-fast1 x25519-mike-fast1 x448-mike-fast5)
        mike_add_check(provider.${type} wiping_provider_test ${type})
    endforeach()
endif()
