#!/usr/bin/env bash
# Shares a film's frames among N workers with GNU parallel. Run it again to finish what is missing.
#   parallel.sh N SCENE -o frames/%04d.png [options of floret render]
# GPUS=4 spreads the workers over four devices. For several machines with a shared folder:
#   PARALLEL='--sshlogin a,b,c --workdir .' parallel.sh ...
set -euo pipefail
workers=$1
shift
# Print each worker's options, one to a line. -N gives each job two lines, or four with GPUS.
for ((i = 0; i < workers; i++)); do
    printf '%s\n' --shard "$i/$workers" ${GPUS:+--device "$((i % GPUS))"}
done | parallel --will-cite --quote --jobs "$workers" -N "$((${GPUS:+2} + 2))" --retries 3 \
    floret render "$@" --resume --quiet
