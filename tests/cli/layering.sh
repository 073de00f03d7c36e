#!/usr/bin/env bash
# A folder of the library uses only the folders before it, Vulkan stays in gpu/ and the operating
# system in platform/, and the programs see only floret.h and platform/.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

folders=(include base platform image mesh gpu glsl schema mandelbulber formula shadertoy scene import passes field contour render live)
declare -A rank
for i in "${!folders[@]}"; do rank[${folders[i]}]=$i; done

system_headers='(sys|linux|mach|arpa|netinet)/.*|dirent|dlfcn|fcntl|fnmatch|ftw|glob|iconv|libgen'
system_headers+='|malloc|netdb|poll|pthread|pwd|sched|semaphore|spawn|strings|termios|unistd|windows'

# Each check below runs at the root of a source tree, and prints one line per violation.

sources() { find renderer tools -name '*.[ch]' -o -name '*.cpp' | sort; }

check_folders() {
    local path
    for path in renderer/*/; do
        [[ -n ${rank[$(basename "$path")]-} ]] || echo "$path has no place in the order of folders"
    done
}

# Prints "FILE HEADER" for each #include.
includes() {
    sources | xargs grep -HE '^\s*#\s*include' | sed -E 's/:[^"<]*["<]([^">]*).*/ \1/'
}

check_includes() {
    local file name header from to
    while read -r file name; do
        if [[ $name =~ ^($system_headers)\.h$ && $file != renderer/platform/* ]]; then
            echo "$file includes $name, a header of the operating system"
        fi
        if [[ $name == vulkan/* && $file != renderer/gpu/* ]]; then
            echo "$file includes $name, a header of Vulkan"
        fi

        # As the compiler does, look beside the file first.
        header=${file%/*}/$name
        [[ -f $header ]] || header=renderer/$name
        [[ -f $header ]] || continue
        [[ $header != *..* ]] || header=$(realpath --relative-to=. "$header")

        from=${file#renderer/} to=${header#renderer/}
        from=${from%%/*} to=${to%%/*}
        if [[ $from == tools ]]; then
            # The vector arithmetic is all inline, so sharing it ties a program to no symbol.
            [[ $header != renderer/base/vector.h ]] || continue
            [[ $header != renderer/* || $to == include || $to == platform ]] ||
                echo "$file includes $header, which is private to the library"
        elif [[ $to == tools ]] || ((${rank[$to]-0} > ${rank[$from]-0})); then
            echo "$file includes $header, from a later folder"
        fi
    done < <(includes)
}

# Strings and characters are matched too, so that a // inside one starts no comment.
without_comments() {
    local string='"([^"\\\n]|\\.)*"' character="'([^'\\\\]|\\\\.)'"
    local block_comment='/\*([^*]|\*+[^*/])*\*+/' line_comment='//[^\n]*'
    sed -zE "s@$string|$character|$block_comment|$line_comment@ @g" "$1"
}

check_vulkan_names() {
    local pattern='\b((PFN_)?[Vv]k[A-Z]|VK_)\w*' file name
    for file in $(sources | grep -v '^renderer/gpu/' | xargs grep -lE "$pattern"); do
        name=$(without_comments "$file" | grep -oE "$pattern" | sed -n 1p) || continue
        echo "$file names $name, which is Vulkan's"
    done
}

# Reads lines of "SOURCE OBJECT". Includes cannot show a call of a public function, because every
# file sees floret.h; the objects' symbols do.
check_symbols() {
    local source object folder objects=()
    {
        while read -r source object; do
            folder=${source#renderer/}
            echo "$object: ${rank[${folder%%/*}]-0} $source"
            objects+=("$object")
        done
        # One run for all, because nm is slow to start. Its lines are "OBJECT: SYMBOL KIND ...".
        nm -gPA "${objects[@]}"
    } | awk '
        !($1 in source) { rank[$1] = $2; source[$1] = $3; next }
        $3 == "U" { uses++; user_rank[uses] = rank[$1]; user[uses] = source[$1]; used[uses] = $2 }
        $3 ~ /^[BCDRT]$/ { owner_rank[$2] = rank[$1]; owner[$2] = source[$1] }
        END {
            for (i = 1; i <= uses; i++)
                if (used[i] in owner && owner_rank[used[i]] > user_rank[i])
                    print user[i] " uses " used[i] " of " owner[used[i]] ", from a later folder"
        }'
}

# The build's own list is used, because its folders may hold objects of sources that are gone.
# Its paths keep their symbolic links, so they may not start with ROOT, which has none.
jq -r --arg root "$(realpath --no-symlinks "$(dirname "$0")/../..")/" --arg tests "$FLORET_BUILD/tests/" '
    .[] | (.directory + "/" + (.command | capture(" -o (?<path>\\S+)").path)) as $object
    | (.file | ltrimstr($root)) as $source
    | select(($source | startswith("renderer/")) and ($object | startswith($tests) | not))
    | "\($source) \($object)"' "$FLORET_BUILD/compile_commands.json" >objects
has objects renderer/base/error.c

# check_tree ROOT OBJECTS
check_tree() (
    check_symbols <"$2"
    cd "$1"
    check_folders
    check_includes
    check_vulkan_names
)

# First, each check must find a violation that is planted in a copy of the tree.
mkdir planted
cp -r "$ROOT/renderer" "$ROOT/tools" planted/
mkdir planted/renderer/extra
cat >planted/renderer/base/planted.c <<'EOF'
#include "../scene/scene.h"
#include "platform/os.h"
#include <unistd.h>
#include <vulkan/vulkan.h>
/* A comment may mention vkCreateInstance. */
const char *slashes = "//"; VkDevice device;
EOF
echo '#include "base/text.h"' >planted/tools/planted.c
echo 'void floret_scene_load(void); void planted(void) { floret_scene_load(); }' >planted.c
cc -c planted.c
{ cat objects && echo "renderer/image/planted.c planted.o"; } >planted-objects
check_tree planted planted-objects >found
has found "renderer/extra/ has no place"
has found "planted.c includes renderer/scene/scene.h, from a later folder"
has found "planted.c includes renderer/platform/os.h, from a later folder"
has found "planted.c includes unistd.h"
has found "planted.c includes vulkan/vulkan.h"
has found "planted.c names VkDevice"
has found "tools/planted.c includes renderer/base/text.h"
has found "renderer/image/planted.c uses floret_scene_load"

check_tree "$ROOT" objects >violations
[[ ! -s violations ]] || fail "the layers are broken:"$'\n'"$(cat violations)"
