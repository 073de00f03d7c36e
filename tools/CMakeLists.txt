pkg_check_modules(libpng REQUIRED IMPORTED_TARGET libpng)

# Each of these texts is compiled into floret: NAME.inc lists its bytes, for an array's initialiser.
foreach(path cli/bench/report.html cli/manual.1.in cli/schema_skeleton.json cli/starter.glsl)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    file(READ ${path} hex HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
    get_filename_component(name ${path} NAME)
    file(CONFIGURE OUTPUT ${name}.inc CONTENT "${bytes}\n")
endforeach()

file(GLOB common_sources CONFIGURE_DEPENDS common/*.c)
add_library(floret_common STATIC ${common_sources})
target_include_directories(floret_common PUBLIC common)
target_link_libraries(floret_common PUBLIC libfloret floret_system PkgConfig::jansson m)

file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(floret ${cli_sources})
target_include_directories(floret PRIVATE cli "${CMAKE_CURRENT_BINARY_DIR}" ${xxhash_INCLUDE_DIRS})
target_link_libraries(floret PRIVATE floret_common PkgConfig::libpng)

if(FLORET_VIEWER)
    add_subdirectory(viewer)
    set(FLORET_VIEWER ${FLORET_VIEWER} PARENT_SCOPE) # off, if something that it needs is missing
endif()
