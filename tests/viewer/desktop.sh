#!/usr/bin/env bash
# The window suits the desktop: its scale, its class, the clipboard, and a device that can reach it.
SCREEN=1700x1000
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"

open_viewer sphere --size 700x300 --samples 1
unscaled=$(value '.widgets.Help[0]')
class=$(sed -n 's/^StartupWMClass=//p' "$ROOT/packaging/floret.desktop")
xdotool search --class "^$class\$" | grep -qx "$window" || fail "the window's class is not $class"

# Unlike a game, it leaves the compositor on.
cc -o bypasses -x c - -lX11 <<'END'
#include <X11/Xlib.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    Display *display = XOpenDisplay(NULL);
    Atom bypass = XInternAtom(display, "_NET_WM_BYPASS_COMPOSITOR", False);
    int count, found = 0;
    Atom *properties = XListProperties(display, strtoul(argv[1], NULL, 10), &count);
    for (int i = 0; i < count; i++)
        found += properties[i] == bypass;
    printf("%d\n", found);
}
END
[[ $(./bypasses "$window") == 0 ]] || fail "the window asks to bypass the compositor"

# A text field takes the keys for editing, and the clipboard in both directions.
click Export
printf 'pasted' | xclip -selection clipboard
click "File name"
xdotool key ctrl+v Home Delete End BackSpace BackSpace Left x ctrl+a ctrl+c Return
# shellcheck disable=SC2016 # The inner shell expands it.
eventually bash -c '[[ $(xclip -o -selection clipboard) == asxt ]]'
quit_viewer

# Xft.dpi scales the panel and the default size of the window.
echo 'Xft.dpi: 120' >resources
XENVIRONMENT=$PWD/resources open_viewer sphere --samples 1
shows ".window == [1600, 900] and (.widgets.Help[0] / $unscaled - 1.25 | fabs < 0.1)"
quit_viewer

# A picture shrinks by eighths until its sums, of 16 or 64 bytes a pixel, fit in a buffer of 1 MiB.
for case in off,16 filter,64; do
    works with_fault small-buffers floret view sphere --flythrough 2 --size 400x300 --samples 2 \
        --full-resolution --denoise "${case%,*}"
    holds stdout ".pixel_share * 400 * 300 * ${case#*,} / 1048576 | . <= 1 and . > 49 / 64"
done

# The driver is listed twice, and its first device is made to refuse the window.
cc -shared -fPIC -o refuses.so -x c - -ldl <<'END'
#include <dlfcn.h>
#include <vulkan/vulkan.h>

VkResult vkGetPhysicalDeviceSurfaceSupportKHR(VkPhysicalDevice device, uint32_t family,
                                              VkSurfaceKHR surface, VkBool32 *is_supported)
{
    static int calls;
    *is_supported = calls++ > 0;
    return VK_SUCCESS;
}
END
drivers=(/usr/share/vulkan/icd.d/lvp_icd*.json)
cp "${drivers[0]}" first.json
library=$(jq -r .ICD.library_path first.json)
[[ $library == /* ]] || library=$(cc -print-file-name="$library")
cp "$library" second.so
jq --arg path "$PWD/second.so" '.ICD.library_path = $path' first.json >second.json
export VK_ICD_FILENAMES=$PWD/first.json:$PWD/second.json FLORET_VALIDATE=0
LD_PRELOAD=$PWD/refuses.so exits 1 "cannot draw to this window" floret view sphere --device 0
LD_PRELOAD=$PWD/refuses.so open_viewer sphere --size 320x200 --samples 1
has viewer.log "drawing with device 1"
quit_viewer
