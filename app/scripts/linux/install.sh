#!/usr/bin/env bash
# Installs Looksmith from its unpacked archive, with its menu entry and the .looksmith file type.
#   install.sh [PREFIX]              PREFIX is ~/.local unless given
#   install.sh --uninstall [PREFIX]
set -euo pipefail

declare uninstall=false
if [[ ${1:-} == --uninstall ]]; then
  uninstall=true
  shift
fi
prefix=$(realpath -m "${1:-$HOME/.local}")
declare -r prefix entry=share/applications/app.looksmith.studio.desktop
cd "$(dirname "$0")"

while IFS= read -r file; do
  if $uninstall; then
    rm -f "$prefix/$file"
  else
    install -D -m "$(stat -c %a "$file")" "$file" "$prefix/$file"
  fi
done < <(find bin share -type f)

if ! $uninstall; then
  # The desktop's PATH may lack the prefix. An entry unescapes its Exec line twice, and expands %.
  program=$(printf %s "$prefix/bin/looksmith" | sed 's/\\/\\\\\\\\/g; s/["`$]/\\\\&/g; s/%/%%/g')
  {
    grep -v '^Exec=' "$entry"
    printf 'Exec="%s" %%F\n' "$program"
  } >"$prefix/$entry"
fi
if command -v update-mime-database >/dev/null; then update-mime-database "$prefix/share/mime" 2>/dev/null; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "$prefix/share/applications"; fi
if $uninstall; then
  echo "Removed Looksmith from $prefix."
else
  echo "Installed looksmith and looksmith-cli in $prefix/bin."
fi
