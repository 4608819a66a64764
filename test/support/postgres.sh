#!/usr/bin/env bash
# Runs a command with a throwaway PostgreSQL server, whose URL it finds in AKIN_TEST_POSTGRES_URL.
set -euo pipefail
bin=$(dirname "$(command -v initdb || ls /usr/lib/postgresql/*/bin/initdb | sort -V | tail -n 1)")
folder=$(mktemp -d)
port=$(node -e 'const s = require("net").createServer().listen(0, "127.0.0.1", () => { console.log(String(s.address().port)); s.close(); })')
as=()
if [ "$(id -u)" = 0 ]; then # PostgreSQL refuses to run as root
  chown nobody "$folder"
  as=(setpriv --reuid=nobody --regid=nogroup --clear-groups)
fi
postgres() { (cd "$folder" && "${as[@]}" "$bin/$1" -D "$folder/data" "${@:2}" >/dev/null); }
trap 'postgres pg_ctl stop -m immediate; rm -rf "$folder"' EXIT
postgres initdb --username=akin --auth=trust --encoding=UTF8 --no-sync
postgres pg_ctl start --wait --log="$folder/log" -o "-p $port -h 127.0.0.1 -k $folder -c max_connections=300"
AKIN_TEST_POSTGRES_URL="postgresql://akin@127.0.0.1:$port/postgres" "$@"
