#!/usr/bin/env bash
# Shares a film's frames among the tasks of a Slurm array, which must count from 0:
#   sbatch --array=0-15 --gpus=1 slurm.sh SCENE -o frames/%04d.png [options of floret render]
# A task that is preempted or requeued goes on from its checkpoint.
#SBATCH --job-name=floret
#SBATCH --requeue
#SBATCH --open-mode=append
exec floret render "$@" --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" --resume
