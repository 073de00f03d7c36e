file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c cli/bench/*.c)
add_executable(floret ${cli_sources})
target_include_directories(floret PRIVATE cli)
target_link_libraries(floret PRIVATE libfloret PkgConfig::jansson m)
