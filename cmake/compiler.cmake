# Language, optimisation, warnings and hardening, for every target.

include(CheckCCompilerFlag)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, RelWithDebInfo, MinSizeRel, Debug or None" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Strict C11 hides POSIX, and secure_getenv with it.
add_compile_definitions(_GNU_SOURCE)

set(mike_c_options
    -Wall -Wextra -Wshadow -Wformat=2 -Wundef -Wvla -Wpointer-arith -Wstrict-prototypes -Wmissing-prototypes
    -fstack-protector-strong)
if(MIKE_WERROR)
    list(APPEND mike_c_options -Werror)
endif()

# Each of these exists only on some processors.
foreach(flag -fstack-clash-protection -fcf-protection=full -mbranch-protection=standard)
    string(MAKE_C_IDENTIFIER "MIKE_HAVE${flag}" supported)
    check_c_compiler_flag("-Werror ${flag}" ${supported})
    if(${supported})
        list(APPEND mike_c_options ${flag})
    endif()
endforeach()

# Fortification needs the optimiser, and a packager's own level wins.
if(NOT CMAKE_C_FLAGS MATCHES "_FORTIFY_SOURCE|-fsanitize")
    list(APPEND mike_c_options
         "$<$<CONFIG:Release,RelWithDebInfo,MinSizeRel>:-U_FORTIFY_SOURCE$<SEMICOLON>-D_FORTIFY_SOURCE=2>")
endif()

add_compile_options("$<$<COMPILE_LANGUAGE:C>:${mike_c_options}>")
add_link_options(LINKER:-z,relro LINKER:-z,now LINKER:-z,noexecstack)
