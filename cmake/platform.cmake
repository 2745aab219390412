# Refuses, with the reason, the targets that the code does not support.

include(CheckCSourceCompiles)

if(NOT CMAKE_SIZEOF_VOID_P EQUAL 8)
    message(FATAL_ERROR "Unsupported target: MIKE needs a 64-bit processor.")
endif()

if(NOT CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    message(FATAL_ERROR "Unsupported target: MIKE needs an ELF system such as Linux, not ${CMAKE_SYSTEM_NAME}.")
endif()

check_c_source_compiles("int main(void) { return sizeof(unsigned __int128) != 16; }" MIKE_HAVE_INT128)
if(NOT MIKE_HAVE_INT128)
    message(FATAL_ERROR "Unsupported compiler: MIKE needs unsigned __int128, as gcc and clang have it.")
endif()
