#!/usr/bin/env bash
# tools/quickstart names the right packages for each system.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tools/packages.sh
source "$ROOT/tools/packages.sh"

# These two stand in for the system and for apt.
describe_system() { echo "$system"; }
install_packages() { echo "apt: $*"; }

system="nobara rhel centos fedora"
exits 0 "sudo dnf install gcc" install_build_packages
has stderr "not been tried"
system="endeavouros arch"
exits 0 "sudo pacman -S --needed gcc" install_build_packages
has stderr "not been tried"
system="ubuntu debian jammy"
exits 0 LunarG install_build_packages
has stderr libopenexr-dev
lacks stderr libshaderc-dev # Ubuntu 22.04 has no such package, and apt would stop at it.
system=debian
exits 0 "apt: ${BUILD_PACKAGES[*]}" install_build_packages
