# Sets shaderc_target to an imported target that links, and shaderc_identity to a hash of its
# libraries for the shader cache's key. The versions in the .pc files are often stale or missing.
include(CheckCXXSourceCompiles)

# Does nothing if an earlier call succeeded. The arguments after `name` are pkg-config modules.
function(try_shaderc name)
    if(shaderc_target)
        return()
    endif()
    pkg_check_modules(${name} QUIET IMPORTED_TARGET ${ARGN})
    if(NOT ${name}_FOUND)
        return()
    endif()

    set(CMAKE_REQUIRED_LIBRARIES PkgConfig::${name} Threads::Threads)
    check_cxx_source_compiles("
        #include <shaderc/shaderc.h>
        int main() { return !shaderc_compiler_initialize(); }" ${name}_links)
    if(NOT ${name}_links)
        unset(${name}_links CACHE) # Try again after the user has installed more.
        return()
    endif()

    foreach(library IN LISTS ${name}_LINK_LIBRARIES)
        if(EXISTS "${library}")
            file(MD5 "${library}" hash)
            string(MD5 identity "${identity}${hash}")
            set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${library}")
        endif()
    endforeach()
    set(shaderc_target PkgConfig::${name} PARENT_SCOPE)
    set(shaderc_identity ${identity} PARENT_SCOPE)
endfunction()

# A .pc file does not prove that a library can be used: Debian 12's shared shaderc cannot be linked,
# and its static one leaves glslang out.
try_shaderc(shaderc_with_glslang shaderc_combined glslang spirv SPIRV-Tools)
try_shaderc(shaderc_shared shaderc)
try_shaderc(shaderc_static shaderc_combined)
if(NOT shaderc_target)
    message(FATAL_ERROR "Found no shaderc that can be linked. tools/packages.sh names the packages "
                        "for each system. Ubuntu 22.04 has none: use the one in LunarG's Vulkan SDK.")
endif()
