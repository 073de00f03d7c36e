# What `floret` and `floret-view` need of the operating system. It is no part of libfloret, which
# must not install signal handlers or start processes, and it uses nothing of the library.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(floret_system STATIC ${sources})
target_include_directories(floret_system PUBLIC .)
target_link_libraries(floret_system PRIVATE Threads::Threads)
