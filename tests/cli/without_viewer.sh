#!/usr/bin/env bash
# Without something that only the viewer needs, the build leaves the viewer out and says why.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

# hide PACKAGE: prints a folder in which pkg-config finds every package but this one.
hide() {
    mkdir "without-$1"
    local folders folder
    IFS=: read -ra folders < <(pkg-config --variable pc_path pkg-config)
    for folder in "${folders[@]}"; do
        [[ ! -d $folder ]] || find "$folder" -name '*.pc' ! -name "$1.pc" -exec cp -n -t "without-$1" {} +
    done
    echo "$PWD/without-$1"
}

# leaves_out WHAT OPTIONS...: CMake says that it found no WHAT, and builds floret without the viewer.
leaves_out() {
    rm -rf build
    exits 0 "Leaving out the viewer: found no $1" cmake -S "$ROOT" -B build -G Ninja "${@:2}"
    ninja -C build -n floret >/dev/null || fail "without $1, floret is not built"
    lacks build/build.ninja floret-view
    lacks build/packaging/cmake_install.cmake floret-view
}

PKG_CONFIG_LIBDIR=$(hide sdl2) leaves_out SDL2
without_imgui=$(hide imgui)
PKG_CONFIG_LIBDIR=$without_imgui leaves_out "Dear ImGui" -DIMGUI_INCLUDE_DIR=OFF

# A package with a header and a library but no imgui.pc is found, and a wrong folder is refused.
mkdir -p package/include/imgui package/lib
touch package/include/imgui/imgui.h package/lib/libimgui.a
export PKG_CONFIG_LIBDIR=$without_imgui
works cmake -B build -S "$ROOT" -UIMGUI_* "-DCMAKE_PREFIX_PATH=$PWD/package"
has build/build.ninja package/lib/libimgui.a
exits 1 "there is no imgui.cpp" cmake -B build -S "$ROOT" "-DFLORET_IMGUI_SOURCE=$PWD/package"
