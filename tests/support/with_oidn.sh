#!/usr/bin/env bash
# with_oidn.sh COMMAND...: runs a test that needs Open Image Denoise, or has ctest skip it.
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
# shellcheck source=tools/packages.sh
source "$root/tools/packages.sh"

if ! can_load_oidn; then export LD_LIBRARY_PATH=$root/$OIDN_PREFIX/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}; fi
if ! can_load_oidn; then
    echo "Skipped: Open Image Denoise 2 is not installed. tools/check installs it if it finds micromamba."
    exit 77
fi
exec "$@"
