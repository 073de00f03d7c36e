# floret-view. Where something that it needs is missing, the rest of Floret builds without it.
set(FLORET_IMGUI_SOURCE "" CACHE PATH "A folder with Dear ImGui's sources, to use in place of a package")

macro(leave_out_viewer missing advice)
    message(WARNING "Leaving out the viewer: found no ${missing}. ${advice} "
                    "-DFLORET_VIEWER=OFF turns this message off.")
    set(FLORET_VIEWER OFF PARENT_SCOPE)
    return()
endmacro()

pkg_check_modules(sdl2 IMPORTED_TARGET sdl2)
if(NOT sdl2_FOUND)
    leave_out_viewer("SDL2" "Install its development package.")
endif()

# Only ImGui's core is needed, and none of its back ends.
pkg_check_modules(imgui IMPORTED_TARGET imgui)
if(FLORET_IMGUI_SOURCE)
    if(NOT EXISTS "${FLORET_IMGUI_SOURCE}/imgui.cpp")
        message(FATAL_ERROR "FLORET_IMGUI_SOURCE: there is no imgui.cpp in ${FLORET_IMGUI_SOURCE}")
    endif()
    set(imgui_sources imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp)
    list(TRANSFORM imgui_sources PREPEND "${FLORET_IMGUI_SOURCE}/")
    add_library(floret_imgui STATIC ${imgui_sources})
    target_include_directories(floret_imgui SYSTEM PUBLIC "${FLORET_IMGUI_SOURCE}")
    target_compile_definitions(floret_imgui PUBLIC IMGUI_DISABLE_OBSOLETE_FUNCTIONS)
    target_compile_options(floret_imgui PRIVATE -w)
elseif(imgui_FOUND)
    add_library(floret_imgui INTERFACE)
    target_link_libraries(floret_imgui INTERFACE PkgConfig::imgui)
else()
    find_path(IMGUI_INCLUDE_DIR imgui.h PATH_SUFFIXES imgui)
    find_library(IMGUI_LIBRARY imgui)
    if(NOT IMGUI_INCLUDE_DIR OR NOT IMGUI_LIBRARY)
        leave_out_viewer("Dear ImGui"
            "Install its development package, or name a folder of its sources with -DFLORET_IMGUI_SOURCE.")
    endif()
    add_library(floret_imgui INTERFACE)
    target_include_directories(floret_imgui SYSTEM INTERFACE "${IMGUI_INCLUDE_DIR}")
    target_link_libraries(floret_imgui INTERFACE "${IMGUI_LIBRARY}")
endif()

# Embeds the built-in scenes' thumbnails, as the rows of a table that thumbnails.c includes.
file(GLOB_RECURSE thumbnails CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/thumbnails" thumbnails/*.jpg)
foreach(path IN LISTS thumbnails)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS thumbnails/${path})
    file(READ thumbnails/${path} hex HEX)
    file(SIZE "${CMAKE_CURRENT_SOURCE_DIR}/thumbnails/${path}" length)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
    string(REPLACE ".jpg" "" name ${path})
    string(APPEND rows "{\"${name}\", (const unsigned char[]){${bytes}}, ${length}},\n")
endforeach()
file(CONFIGURE OUTPUT thumbnails.inc CONTENT "${rows}")

file(GLOB_RECURSE viewer_sources CONFIGURE_DEPENDS *.c *.cpp)
add_executable(floret-view ${viewer_sources})
target_include_directories(floret-view PRIVATE . gui panel "${CMAKE_CURRENT_BINARY_DIR}")
target_include_directories(floret-view SYSTEM PRIVATE ${xxhash_INCLUDE_DIRS})
target_link_libraries(floret-view PRIVATE floret_common PkgConfig::sdl2 floret_imgui floret_stb)
# SDL.h would include every x86 intrinsic, which takes five times as long to compile as the rest of a file.
target_compile_definitions(floret-view PRIVATE SDL_DISABLE_IMMINTRIN_H)

# Xlib is optional. It is only used to read the desktop's scale, and without it there is no X11.
pkg_check_modules(x11 IMPORTED_TARGET x11)
if(x11_FOUND)
    target_compile_definitions(floret-view PRIVATE FLORET_HAS_XLIB)
    target_link_libraries(floret-view PRIVATE PkgConfig::x11)
endif()
