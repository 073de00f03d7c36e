# Defines the target floret_stb. Debian has a compiled libstb, but Fedora and Arch have only the
# headers, so the implementations are compiled here on every system.
find_path(STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)

set(stb_headers stb_image_write stb_image)

add_library(floret_stb STATIC)
foreach(header IN LISTS stb_headers)
    string(TOUPPER ${header} macro)
    file(CONFIGURE OUTPUT ${header}.c CONTENT "#define ${macro}_IMPLEMENTATION\n#include <${header}.h>\n")
    target_sources(floret_stb PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${header}.c")
endforeach()
target_include_directories(floret_stb SYSTEM PUBLIC "${STB_INCLUDE_DIR}")
target_link_libraries(floret_stb PUBLIC m)
# stb's JPEG encoder shifts bits out of a signed integer on purpose.
target_compile_options(floret_stb PRIVATE -w $<$<BOOL:${FLORET_SANITIZE}>:-fno-sanitize=shift>)
