# shellcheck shell=bash
# The Debian and Ubuntu packages that Floret needs, for tools/quickstart and tools/check.

BUILD_PACKAGES=(
    gcc g++ cmake ninja-build pkg-config
    libvulkan-dev mesa-vulkan-drivers libshaderc-dev glslang-dev spirv-tools
    libjansson-dev libstb-dev libtinyexr-dev libopenexr-dev libxxhash-dev zlib1g-dev libpng-dev
    libsdl2-dev libimgui-dev fonts-dejavu-core
)
# shellcheck disable=SC2034 # read by tools/check
CHECK_PACKAGES=(
    "${BUILD_PACKAGES[@]}"
    libcmocka-dev vulkan-validationlayers clang-format clang-tidy shellcheck jq locales
    xvfb xdotool x11-xkb-utils openbox xclip imagemagick clang libclang-rt-dev dpkg-dev file
    ffmpeg openexr parallel
)

# Installs those of the named packages that are missing. Without apt, it lists them all.
install_packages() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian or Ubuntu. Floret needs your system's equivalents of: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *"ok installed"* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing: ${missing[*]}" >&2
    if ((EUID != 0)); then
        command -v sudo >/dev/null || {
            echo "As root, run: apt-get install ${missing[*]}" >&2
            return 1
        }
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# Configures a folder with the options that follow, and builds it. An older one keeps its generator.
build_floret() {
    local folder=$1 generator=()
    shift
    if [[ ! -e $folder/CMakeCache.txt ]] && command -v ninja >/dev/null; then generator=(-G Ninja); fi
    cmake -S . -B "$folder" "${generator[@]}" --log-level=WARNING "$@"
    cmake --build "$folder" --parallel "$(getconf _NPROCESSORS_ONLN)"
}
