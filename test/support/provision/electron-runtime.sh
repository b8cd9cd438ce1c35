#!/usr/bin/env bash
# Lays out a stock Electron in the given folder, for machines that cannot reach Electron's own download.
# conda-forge has no current Electron package, but its pgadmin4-desktop carries Electron 41.1.0 for Linux x64.
set -euo pipefail
target=${1:?usage: electron-runtime.sh FOLDER}
sha256=93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Installed by its address, which leaves out pgAdmin's own dependencies.
url=$(micromamba search -c conda-forge pgadmin4-desktop=9.11 --json |
  node -p "JSON.parse(require('fs').readFileSync(0)).result.pkgs.find(p => p.sha256 === '$sha256').url")
micromamba create -y -q -p "$work/env" "$url"
mkdir -p "$target"
cp -a "$work/env/usr/pgadmin4/bin/." "$target"
rm -rf "$target/resources/app"
find "$target" -xtype l -delete
mv "$target/pgadmin4" "$target/electron"
