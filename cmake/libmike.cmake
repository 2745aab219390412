# libmike, shared and static, from the objects that the module is made of.

# The objects of a library leave out those that it took from object libraries, so name these too.
get_target_property(instances mike_math SOURCES)
list(FILTER instances INCLUDE REGEX "TARGET_OBJECTS")
set(objects $<TARGET_OBJECTS:mike_core> $<TARGET_OBJECTS:mike_math> ${instances})

add_library(mike_shared SHARED ${objects})
set(exports ${CMAKE_CURRENT_LIST_DIR}/libmike.map)
target_link_options(mike_shared PRIVATE LINKER:--version-script=${exports} LINKER:--no-undefined)
set_target_properties(mike_shared PROPERTIES
    EXPORT_NAME mike VERSION ${PROJECT_VERSION} SOVERSION 1 LINK_DEPENDS ${exports})

add_library(mike_static STATIC ${objects})

foreach(library mike_shared mike_static)
    add_dependencies(${library} mike_core)
    target_link_libraries(${library} PRIVATE OpenSSL::Crypto)
    set_target_properties(${library} PROPERTIES OUTPUT_NAME mike)
endforeach()
