#!/usr/bin/env bash
# Builds the studio and opens it. Arguments are passed on to it.
started_in=$PWD
# shellcheck source=app/scripts/setup.sh
source "$(dirname "$0")/setup.sh"

# shellcheck disable=SC2119
prepare
echo "Building Looksmith. The first time takes a few minutes." >&2
bin=$PWD/.cache/bin
go build -o "$bin/" ./app/cmd/...
cd "$started_in"
exec "$bin/looksmith" "$@"
