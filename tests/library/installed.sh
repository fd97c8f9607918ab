#!/usr/bin/env bash
# Installs the library from the build folder $1, moves it, and builds the example against it in both ways.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export CFLAGS='-Wall -Wextra -Wpedantic -Werror'

"$CMAKE" --install "$1" --component library --prefix "$work/first"
mv first prefix
cp -r prefix/share/meander/example .

PKG_CONFIG_PATH=$work/prefix/$LIBDIR/pkgconfig "$MAKE" -C example
"$CMAKE" -S example -B build -G 'Unix Makefiles' -DCMAKE_MAKE_PROGRAM="$MAKE" -DCMAKE_PREFIX_PATH="$work/prefix"
"$CMAKE" --build build

for program in example/tortuosity build/tortuosity; do
  "$program" | tee output
  grep -q '^crystal: tau_factor 1.0000 tau_gradient 1.4142 tau_geodesic 1.4142 tau_flux 1.0000 ' output
  grep -q '^staircase: tau_factor 2.0000 tau_gradient 2.0000 tau_geodesic 2.0000 ' output
done

# It exports the header's functions, and nothing else.
diff <(grep -oP '^MEANDER_API .*?\Kmeander_\w+(?=\()' prefix/include/meander.h | sort) \
  <("$NM" -D --defined-only "prefix/$LIBDIR/libmeander.so" | awk '$2 != "A" { sub(/@.*/, "", $3); print $3 }' | sort)
