pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
pkg_check_modules(vulkan REQUIRED vulkan)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

set(FLORET_TEST_CACHE "${CMAKE_CURRENT_BINARY_DIR}/cache" CACHE PATH "Compiled shaders; builds may share it")

# Most of the tests' time goes into compiling shaders for lavapipe, and a faster malloc saves a tenth of it.
# Only version 2 will do: lavapipe and ffmpeg sometimes crash under the version 3 of Debian 13.
find_library(FLORET_MIMALLOC libmimalloc.so.2)

# Each test works in a folder of its own, and touches nothing of the user's.
function(floret_test name)
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/work/${name}")
    file(MAKE_DIRECTORY "${folder}")
    set(command ${ARGN})
    if(name MATCHES "^(gpu|cli)_oidn$")
        list(PREPEND command bash "${CMAKE_CURRENT_SOURCE_DIR}/support/with_oidn.sh")
    endif()
    add_test(NAME ${name} COMMAND ${command} WORKING_DIRECTORY "${folder}")
    set(environment
        "XDG_CACHE_HOME=${FLORET_TEST_CACHE}"
        "XDG_CONFIG_HOME=${folder}/config"
        "XDG_STATE_HOME=${folder}/state"
        "LOCPATH=${CMAKE_CURRENT_BINARY_DIR}/locales"
        "FLORET_MANDELBULBER=${folder}/not-installed"
        "FLORET_BUILD=${PROJECT_BINARY_DIR}"
        "LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/leaks.txt:print_suppressions=0"
        "FLORET_VALIDATE=1")
    # Open Image Denoise and the sanitizers bring allocators of their own.
    if(FLORET_MIMALLOC AND NOT FLORET_SANITIZE AND NOT name MATCHES "oidn")
        list(APPEND environment "LD_PRELOAD=${FLORET_MIMALLOC}")
    endif()
    # These compile many shaders for a few pixels each, so LLVM's optimiser costs more than it saves.
    if(name MATCHES "^cli_|^gpu_robustness$")
        list(APPEND environment "GALLIVM_PERF=nopt")
    endif()
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}")
    # Only these may be skipped, and their scripts say when.
    if(name MATCHES "^((gpu|cli)_oidn|viewer_tutorial)$")
        set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
    endif()
endfunction()

add_custom_command(
    OUTPUT locales/de_DE.UTF-8/LC_NUMERIC
    COMMAND "${CMAKE_COMMAND}" -E make_directory locales
    COMMAND localedef -i de_DE -f UTF-8 locales/de_DE.UTF-8
    VERBATIM)
add_custom_target(german_locale ALL DEPENDS locales/de_DE.UTF-8/LC_NUMERIC)

add_library(floret_internals STATIC)
target_link_libraries(floret_internals PUBLIC floret_objects)

add_library(test_support STATIC support/support.c support/meshes.c)
target_include_directories(test_support PUBLIC support ../renderer/include)
target_link_libraries(test_support PUBLIC PkgConfig::cmocka floret_stb m)

add_library(gpu_support STATIC support/gpu.c)
target_link_libraries(gpu_support PUBLIC test_support libfloret PRIVATE floret_system)

add_library(fract_support STATIC support/fract_scenes.c)
target_link_libraries(fract_support PUBLIC test_support floret_internals)
target_compile_definitions(fract_support PUBLIC
    "MADE_UP_INSTALLATION=\"${CMAKE_CURRENT_SOURCE_DIR}/support/mandelbulber\"")

# Loaded before Vulkan, to make the device lack a feature or fail.
add_library(faulty_vulkan MODULE support/faulty_vulkan.c)
target_include_directories(faulty_vulkan PRIVATE ${vulkan_INCLUDE_DIRS})
target_link_libraries(faulty_vulkan PRIVATE ${CMAKE_DL_LIBS})
add_library(small_disk MODULE support/small_disk.c)

file(GLOB programs CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" unit/*.c gpu/*.c)
# These use OpenEXR's C++ interface, to make files or to read Floret's.
if(TARGET PkgConfig::openexr)
    list(APPEND programs unit/exr_input.cpp gpu/exr_output.cpp)
endif()
foreach(source IN LISTS programs)
    string(REGEX REPLACE "(.*)/(.*)\\.c(pp)?$" "\\1_\\2" name "${source}")
    add_executable(${name} "${source}")
    if(name MATCHES "^unit_(fract|mandelbulber)")
        target_link_libraries(${name} PRIVATE fract_support)
    elseif(name MATCHES "^unit")
        target_link_libraries(${name} PRIVATE test_support floret_internals)
    else()
        target_link_libraries(${name} PRIVATE gpu_support)
    endif()
    floret_test(${name} $<TARGET_FILE:${name}>)
endforeach()
if(TARGET PkgConfig::openexr)
    target_link_libraries(gpu_exr_output PRIVATE PkgConfig::openexr Threads::Threads)
endif()
target_link_libraries(gpu_oidn PRIVATE Threads::Threads)
target_link_libraries(unit_system PRIVATE floret_system)
foreach(name cli/bench/labels cli/bench/ranking cli/bench/reasons cli/bench/statistics
             cli/bench/verdict common/paths common/queries)
    target_sources(unit_verdict PRIVATE ../tools/${name}.c)
endforeach()
target_include_directories(unit_verdict PRIVATE ../tools/cli ../tools/cli/bench ../tools/common)
target_compile_definitions(unit_verdict PRIVATE floret_result_work=made_up_work)
target_link_libraries(unit_verdict PRIVATE floret_system)
target_sources(unit_key_labels PRIVATE ../tools/viewer/panel/key_labels.c ../tools/viewer/selection.c)
target_include_directories(unit_key_labels PRIVATE ../tools/viewer ../tools/viewer/panel ../tools/common)
# The linker takes these definitions before those in floret_internals.
target_sources(unit_without_libraries PRIVATE ../renderer/image/openexr_absent.c
    ../renderer/mesh/simplify_absent.c ../renderer/mesh/three_mf_absent.c)

file(GLOB scripts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" cli/*.sh viewer/*.sh)
if(NOT FLORET_VIEWER)
    list(FILTER scripts EXCLUDE REGEX "^viewer")
else()
    pkg_check_modules(sdl2 REQUIRED sdl2)
    add_library(virtual_gamepad MODULE support/virtual_gamepad.c)
    target_include_directories(virtual_gamepad SYSTEM PRIVATE ${sdl2_INCLUDE_DIRS})
    target_link_libraries(virtual_gamepad PRIVATE ${CMAKE_DL_LIBS})
endif()
foreach(script IN LISTS scripts)
    string(REGEX REPLACE "(.*)/(.*)\\.sh" "\\1_\\2" name "${script}")
    floret_test(${name} bash "${CMAKE_CURRENT_SOURCE_DIR}/${script}")
endforeach()

# Compiled in every build, so that the lint sees them.
add_library(keep_loaded_for_lint OBJECT support/keep_loaded.c)
add_library(fuzz_entry OBJECT fuzz/parsers.c)
target_link_libraries(fuzz_entry PUBLIC floret_internals)
add_library(copies_settings_for_lint OBJECT released/copies_settings.c)
target_link_libraries(copies_settings_for_lint PRIVATE libfloret)
add_executable(embed ../examples/embed/embed.c)
target_link_libraries(embed PRIVATE libfloret)
if(FLORET_SANITIZE)
    add_executable(fuzz_parsers)
    target_link_libraries(fuzz_parsers PRIVATE fuzz_entry)
    target_link_options(fuzz_parsers PRIVATE -fsanitize=fuzzer LINKER:--wrap=shader_preprocess)
    floret_test(fuzz bash "${CMAKE_CURRENT_SOURCE_DIR}/fuzz/run.sh" $<TARGET_FILE:fuzz_parsers>)
endif()
