#!/usr/bin/env bash
# The package works wherever it is unpacked, and with no home folder: it renders, and other programs
# can be built against it. help.sh tests the contents of the man page and the completion.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

works cpack --config "$FLORET_BUILD/CPackConfig.cmake" -B "$PWD/package"
works dpkg-deb --field package/floret_*.deb Depends
has stdout libvulkan1
if ldd "$FLORET_BUILD/libfloret.so" | grep OpenEXR; then has stdout libopenexr; fi
if ldd "$FLORET_BUILD/libfloret.so" | grep stb; then fail "Fedora and Arch have no compiled stb"; fi
dpkg-deb --extract package/floret_*.deb 'odd place'
prefix="$PWD/odd place/usr"
for file in share/{man/man1/floret.1,bash-completion/completions/floret,floret/{scenes/menger,gallery-0.1/reef,scene.schema}.json}; do
    [[ -s $prefix/$file ]] || fail "$file is not installed"
done
works ldd "$prefix/bin/floret"
has stdout "$prefix/"
if grep -E 'SDL|X11' stdout; then fail "floret needs a display stack"; fi
works env -u XDG_CACHE_HOME -u XDG_CONFIG_HOME HOME=/dev/null "$prefix/bin/floret" render menger --size 32x24 --samples 1

library=$(find "$prefix" -name libfloret.so.0)
if nm -D --defined-only "$library" | grep -v ' floret_'; then fail "other names are exported"; fi
works cmake -S "$prefix/share/floret/examples/embed" -B embed "-DCMAKE_PREFIX_PATH=$prefix"
works cmake --build embed
works embed/embed sphere
has stdout '###'
ln -s "$(dirname "$library")/pkgconfig" pkgconfig
read -ra flags < <(PKG_CONFIG_PATH=pkgconfig pkg-config --cflags --libs floret)
works cc "$ROOT/examples/embed/embed.c" "${flags[@]}"

# shellcheck source=packaging/completion.sh
source "$prefix/share/bash-completion/completions/floret"
COMP_WORDS=(floret ren) COMP_CWORD=1
_floret || true
[[ ${COMPREPLY[*]} == render ]] || fail "the installed completion gives ${COMPREPLY[*]}"
