find_package(ZLIB REQUIRED)
pkg_check_modules(vulkan REQUIRED IMPORTED_TARGET vulkan)
pkg_check_modules(xxhash REQUIRED libxxhash) # only its header is used
include(../cmake/shaderc.cmake)

# The shaders and the scenes are built into the library, so it needs no files at run time.
file(GLOB_RECURSE asset_files CONFIGURE_DEPENDS ../shaders/* ../scenes/*)
add_custom_command(
    OUTPUT embedded.c
    COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" -DOUTPUT=embedded.c
            -P "${PROJECT_SOURCE_DIR}/cmake/embed.cmake"
    DEPENDS ${asset_files} ../cmake/embed.cmake
    VERBATIM)

# The unit tests link these objects directly, to reach what the library hides.
file(GLOB sources CONFIGURE_DEPENDS */*.c)
# The sources that depend on an optional library are added below.
list(FILTER sources EXCLUDE REGEX "/(.*_absent|simplify|three_mf)\\.c$")
add_library(floret_objects OBJECT ${sources} embedded.c)
target_include_directories(floret_objects PUBLIC include . ../shaders ${xxhash_INCLUDE_DIRS})
target_compile_definitions(floret_objects PRIVATE
    FLORET_VERSION="${PROJECT_VERSION}" SHADERC_VERSION="${shaderc_identity}")
target_link_libraries(floret_objects PUBLIC
    PkgConfig::vulkan ${shaderc_target} PkgConfig::jansson PkgConfig::exif floret_stb ZLIB::ZLIB
    Threads::Threads ${CMAKE_DL_LIBS} stdc++ m)
target_compile_options(floret_objects PRIVATE $<$<BOOL:${FLORET_SANITIZE}>:-fsanitize=fuzzer-no-link>)

if(FLORET_OPENEXR)
    pkg_check_modules(openexr IMPORTED_TARGET GLOBAL OpenEXR>=3.1)
    if(NOT openexr_FOUND)
        message(WARNING "OpenEXR 3.1 or later was not found, so this build will refuse .exr files. "
                        "-DFLORET_OPENEXR=OFF silences this message.")
    endif()
endif()
if(TARGET PkgConfig::openexr)
    target_sources(floret_objects PRIVATE image/openexr.cpp)
    target_link_libraries(floret_objects PUBLIC PkgConfig::openexr)
else()
    target_sources(floret_objects PRIVATE image/openexr_absent.c)
endif()

# Builds SOURCE.c with a library, if that is wanted and was found. Otherwise SOURCE_absent.c stands
# in for it, and refuses the feature.
function(optional_source source option is_found library message)
    if(${option} AND is_found)
        target_sources(floret_objects PRIVATE ${source}.c)
        target_link_libraries(floret_objects PUBLIC ${library})
        return()
    endif()
    target_sources(floret_objects PRIVATE ${source}_absent.c)
    if(${option})
        message(WARNING "${message} -D${option}=OFF silences this message.")
    endif()
endfunction()

find_package(meshoptimizer QUIET) # Given a version, it would accept no later one.
if(meshoptimizer_VERSION VERSION_LESS 0.18)
    set(meshoptimizer_FOUND OFF)
endif()
optional_source(mesh/simplify FLORET_MESHOPTIMIZER "${meshoptimizer_FOUND}" meshoptimizer::meshoptimizer
                "meshoptimizer 0.18 or later was not found, so this build will refuse --triangles.")
pkg_check_modules(libzip IMPORTED_TARGET GLOBAL libzip>=1.6)
optional_source(mesh/three_mf FLORET_LIBZIP "${libzip_FOUND}" PkgConfig::libzip
                "libzip 1.6 or later was not found, so this build will refuse .3mf files.")

# exports.map hides every symbol that floret.h does not declare.
add_library(libfloret SHARED)
target_link_libraries(libfloret PRIVATE floret_objects)
target_include_directories(libfloret PUBLIC
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>" $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_options(libfloret PRIVATE
    "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map" LINKER:--gc-sections
    LINKER:--as-needed) # OpenEXR.pc names libraries that Floret never calls.
set_target_properties(libfloret PROPERTIES OUTPUT_NAME floret EXPORT_NAME floret SOVERSION 0)
