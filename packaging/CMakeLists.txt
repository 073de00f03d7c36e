set(programs floret)
if(FLORET_VIEWER)
    list(APPEND programs floret-view)
    install(FILES floret.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
endif()
# The programs find the library wherever the prefix is moved.
file(RELATIVE_PATH to_library "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
set_target_properties(${programs} PROPERTIES INSTALL_RPATH "$ORIGIN/${to_library}")
install(TARGETS ${programs})
install(TARGETS libfloret EXPORT floret)
install(FILES ../renderer/include/floret.h TYPE INCLUDE)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(FloretConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT floret NAMESPACE Floret:: FILE FloretConfig.cmake
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/Floret)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/FloretConfigVersion.cmake"
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/Floret)
file(RELATIVE_PATH to_header "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(floret.pc.in floret.pc @ONLY)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/floret.pc" DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(DIRECTORY ../scenes ../shaders/formulas ../shaders/steps ../examples
        DESTINATION ${CMAKE_INSTALL_DATADIR}/floret USE_SOURCE_PERMISSIONS)
# The gallery's names stood for these scenes in 0.1, and work that was begun then needs them.
install(DIRECTORY ../tests/released/0.1/scenes/gallery/ DESTINATION ${CMAKE_INSTALL_DATADIR}/floret/gallery-0.1)
install(FILES ../docs/scene.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/floret)
install(FILES floret.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
foreach(program IN LISTS programs)
    install(FILES completion.sh DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME ${program})
endforeach()
install(FILES ../README.md ../LICENSE ../NOTICES.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/floret)
install(DIRECTORY ../docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/floret)
foreach(package libshaderc-dev glslang-dev spirv-tools libxxhash-dev libimgui-dev libstb-dev)
    install(FILES /usr/share/doc/${package}/copyright OPTIONAL
            DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/floret/linked RENAME ${package})
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME floret)
set(CPACK_PACKAGE_CONTACT "The Floret project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "mesa-vulkan-drivers | vulkan-icd")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, fonts-dejavu-core")
include(CPack)
