# shellcheck shell=bash
# The packages that Floret needs, and the steps that tools/quickstart and the two checks share.

# These two lists are for Debian 12 and 13, and for Ubuntu.
BUILD_PACKAGES=(
    gcc g++ cmake ninja-build pkg-config
    libvulkan-dev mesa-vulkan-drivers libshaderc-dev glslang-dev spirv-tools
    libjansson-dev libstb-dev libopenexr-dev libxxhash-dev zlib1g-dev libpng-dev libexif-dev
    libmeshoptimizer-dev libzip-dev libsdl2-dev libimgui-dev fonts-dejavu-core
)
# shellcheck disable=SC2034 # read by tools/check
CHECK_PACKAGES=(
    "${BUILD_PACKAGES[@]}"
    libcmocka-dev vulkan-validationlayers clang-format clang-tidy shellcheck jq gojq locales
    xvfb xdotool x11-xkb-utils openbox xclip imagemagick clang libclang-rt-dev dpkg-dev file
    ffmpeg openexr parallel glslang-tools libmimalloc-dev admesh assimp-utils unzip
    chromium-common # for its SwiftShader, a second Vulkan driver
)

# Neither system has an official Dear ImGui package, so these leave the viewer's libraries out.
FEDORA_PACKAGES=(
    gcc gcc-c++ cmake ninja-build pkgconf-pkg-config
    vulkan-headers vulkan-loader-devel mesa-vulkan-drivers libshaderc-devel
    jansson-devel stb-devel openexr-devel xxhash-devel zlib-devel libpng-devel libexif-devel
    libzip-devel
)
ARCH_PACKAGES=(
    gcc cmake ninja pkgconf
    vulkan-headers vulkan-icd-loader vulkan-swrast shaderc
    jansson stb openexr xxhash zlib libpng libexif libzip
)

# Prints the names of this system and of those that it derives from, and its Ubuntu release.
describe_system() (
    # shellcheck source=/dev/null
    [[ ! -r /etc/os-release ]] || source /etc/os-release
    echo "${ID:-} ${ID_LIKE:-} ${UBUNTU_CODENAME:-}"
)

# Installs what a build needs with apt. On another system it prints the command for the user to run.
install_build_packages() {
    case " $(describe_system) " in
    *" fedora "*)
        echo "On Fedora, this should install what Floret needs. It has not been tried there."
        echo "  sudo dnf install ${FEDORA_PACKAGES[*]}"
        ;;
    *" arch "*)
        echo "On Arch, this should install what Floret needs. It has not been tried there."
        echo "  sudo pacman -S --needed ${ARCH_PACKAGES[*]}"
        echo "vulkan-swrast renders on the CPU. For speed, install your GPU's Vulkan driver too."
        ;;
    *" jammy "*)
        echo "Ubuntu 22.04 has no shaderc. Install it from LunarG's Vulkan SDK, which has an apt"
        echo "repository for 22.04. Floret has not been tried there."
        local package others=()
        for package in "${BUILD_PACKAGES[@]}"; do
            [[ $package == libshaderc-dev ]] || others+=("$package")
        done
        install_packages "${others[@]}"
        ;;
    *) install_packages "${BUILD_PACKAGES[@]}" ;;
    esac >&2
}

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

# Where tools/check puts Open Image Denoise, within the source tree.
OIDN_PREFIX=build-oidn

# The loader says nothing if it can preload the library.
can_load_oidn() { [[ -z $(LD_PRELOAD=libOpenImageDenoise.so.2 env true 2>&1) ]]; }

# Installs Open Image Denoise for its tests, unless the system has it. Debian 12 has no package.
install_oidn() {
    if can_load_oidn || [[ -e $OIDN_PREFIX/lib/libOpenImageDenoise.so.2 ]]; then return; fi
    if ! command -v micromamba >/dev/null; then
        echo "The tests of Open Image Denoise will be skipped: neither it nor micromamba is installed." >&2
        return
    fi
    echo "Installing into $OIDN_PREFIX: openimagedenoise" >&2
    micromamba create --yes --quiet --prefix "$PWD/$OIDN_PREFIX" --override-channels --channel conda-forge \
        'openimagedenoise=2'
}

# Configures a folder with the options that follow, and builds it. An older one keeps its generator.
build_floret() {
    local folder=$1 generator=()
    shift
    if [[ ! -e $folder/CMakeCache.txt ]] && command -v ninja >/dev/null; then generator=(-G Ninja); fi
    cmake -S . -B "$folder" "${generator[@]}" --log-level=WARNING "$@"
    cmake --build "$folder" --parallel "$(getconf _NPROCESSORS_ONLN)"
}

# Prints how many seconds one test may take.
test_timeout() { if [[ -n ${FLORET_THOROUGH+set} ]]; then echo 3600; else echo 600; fi; }
