# The head of the HTML report, as the bytes of an array.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS cli/bench/report.html)
file(READ cli/bench/report.html hex HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
file(CONFIGURE OUTPUT report.html.inc CONTENT "${bytes}\n")

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c cli/bench/*.c)
add_executable(floret ${cli_sources})
target_include_directories(floret PRIVATE cli "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(floret PRIVATE libfloret PkgConfig::jansson m)
