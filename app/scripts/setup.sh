# shellcheck shell=bash
# Sourced by the other scripts: goes to the top of the checkout, and offers ways to get what they need.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

# What any build of the studio needs. Without a CJK font, Chinese shows as replacement marks.
declare -ra build_packages=(clang libgl1-mesa-dev libgl1-mesa-dri xorg-dev libxkbcommon-dev fonts-noto-cjk)
# A virtual screen, and the means to drive a window on it.
# shellcheck disable=SC2034
declare -ra screen_packages=(xvfb xauth openbox xdotool)

# need PACKAGE... installs the Debian packages that are missing, saying so first. On other systems it
# says what is needed and carries on.
need() {
  local -a missing=() as_root=()
  local package
  if ! command -v apt-get >/dev/null; then
    echo "Nothing is installed for you on this system. If the next step fails, install Go and a C compiler," >&2
    echo "and on Linux your equivalents of these Debian packages: $*" >&2
    return
  fi
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing missing system packages: ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" >/dev/null
}

# prepare PACKAGE... is need for the build's packages and these, and then chooses the compiler.
prepare() {
  if ! command -v go >/dev/null; then
    echo "Looksmith is built with Go $(sed -n 's/^go //p' go.mod) or later: install it from https://go.dev/dl/" >&2
    exit 1
  fi
  need "${build_packages[@]}" "$@"
  # The first build takes about a quarter as long with clang as with gcc.
  if [[ -z ${CC:-} && $(uname) == Linux ]] && command -v clang >/dev/null; then
    export CC=clang CXX=clang++
  fi
}
