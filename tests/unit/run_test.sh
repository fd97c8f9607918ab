#!/usr/bin/env bash
# Checks which GPUs ./run builds for. It runs a copy of the script, with stand-ins for the tools and for nvidia-smi.
set -euo pipefail
unset CUDAARCHS MEANDER_ENV MEANDER_BUILD MEANDER_CMAKE_OPTIONS

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
scratch=$(realpath "$(mktemp -d)")
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
mkdir -p .env/bin
cp "$root/run" "$root/environment.yml" "$root/CMakeLists.txt" .
cp environment.yml .env/meander-environment.yml

# Makes a program of the given name from the shell commands on standard input.
stand_in() {
  { echo '#!/bin/sh' && cat; } >".env/bin/$1"
  chmod +x ".env/bin/$1"
}
stand_in cmake <<'END'
echo "cmake $* CUDAARCHS=$CUDAARCHS."
while [ "$1" != -B ]; do shift; done
touch "$2/build.ninja"
END
stand_in nvidia-smi <<'END'
[ -n "$GPUS" ] || { echo 'No devices were found' && exit 6; }
printf '%s\n' $GPUS
END
stand_in nvcc <<<'printf "sm_%s\n" 61 70 86 90 120'
stand_in ninja <<<'true'
stand_in python <<<'echo "python $*"'
stand_in rattler-build <<<'echo rattler-build'

# check NAME WANTED UNWANTED COMMAND...: the command's output and exit code must match the first pattern, not the second.
failed=0
check() {
  local name=$1 wanted=$2 unwanted=$3 said code=0
  said=$(env "${@:4}" 2>&1) || code=$?
  said="$said exit $code"
  [[ $said =~ $wanted && ! $said =~ $unwanted ]] && return
  printf 'FAIL: %s\n%s\n' "$name" "$said"
  failed=1
}

narrowed='CUDA=OFF|ARCHITECTURES'
check 'no GPU' 'without CUDA.*CUDA=OFF.*exit 0' ARCHITECTURES GPUS= ./run build
check 'nothing has changed' 'exit 0' 'cmake|CUDA' GPUS= ./run build
check 'a GPU appears' 'ARCHITECTURES=90-real .*exit 0' 'CUDA=OFF|without CUDA' GPUS=9.0 ./run build
check 'a second GPU of the same kind' 'exit 0' cmake GPUS='9.0 9.0' ./run build
check 'mixed GPUs' 'ARCHITECTURES=86-real;120-real .*exit 0' CUDA=OFF GPUS='12.0 6.1 8.6' ./run build
check 'too old a GPU' 'CUDA=OFF.*exit 0' ARCHITECTURES GPUS=6.1 ./run build
check 'a GPU that nvcc does not know' 'cmake.*exit 0' "$narrowed" GPUS='9.0 13.0' ./run build
check 'CUDAARCHS without a GPU' 'CUDAARCHS=70\..*exit 0' "$narrowed" GPUS= CUDAARCHS=70 ./run build
check 'CUDAARCHS changes' 'CUDAARCHS=86\..*exit 0' "$narrowed" GPUS=9.0 CUDAARCHS=86 ./run build
check 'an option asks for CUDA' 'CUDA=ON.*exit 0' "$narrowed" GPUS= MEANDER_CMAKE_OPTIONS=-DMEANDER_CUDA=ON ./run build

packaged="-B $scratch/build/package .*CUDAARCHS=\..*--build $scratch/build/package .*exit 0"
check 'a package without a GPU' "$packaged" "$narrowed" GPUS= ./run package
rm -r build/package
check 'a package beside one GPU' "$packaged" "$narrowed" GPUS=9.0 CUDAARCHS=90 ./run package
check 'a package without CUDA' 'every GPU.*exit 2' 'cmake|python' MEANDER_CMAKE_OPTIONS=-DMEANDER_CUDA=OFF ./run package
check 'a conda package for one GPU' 'every GPU.*exit 2' rattler \
  MEANDER_CMAKE_OPTIONS=-DCMAKE_CUDA_ARCHITECTURES=90 ./run package conda
exit "$failed"
