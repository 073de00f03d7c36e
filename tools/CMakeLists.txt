file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(floret ${cli_sources})
target_link_libraries(floret PRIVATE libfloret PkgConfig::jansson m)
