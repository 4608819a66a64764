#!/usr/bin/env bash
# A throwaway PostgreSQL server on loopback.
#   postgres.sh COMMAND...            runs the command with one, whose URL it finds in AKIN_TEST_POSTGRES_URL
#   postgres.sh --start FOLDER        starts the one in FOLDER, making it the first time, and prints its URL
#   postgres.sh --stop FOLDER [MODE]  stops it; the default mode, immediate, is as abrupt as a crash
set -euo pipefail
bin=$(dirname "$(command -v initdb || ls /usr/lib/postgresql/*/bin/initdb | sort -V | tail -n 1)")
as=
if [ "$(id -u)" = 0 ]; then as='setpriv --reuid=nobody --regid=nogroup --clear-groups'; fi # it refuses to run as root

postgres() { (cd "$folder" && $as "$bin/$1" -D "$folder/data" "${@:2}" >/dev/null); }

start() {
  if [ ! -d "$folder/data" ]; then
    if [ -n "$as" ]; then chown -R nobody "$folder"; fi
    postgres initdb --username=akin --auth=trust --encoding=UTF8 --no-sync
    node -e 'const s = require("net").createServer().listen(0, "127.0.0.1", () => {
      console.log(String(s.address().port)); s.close(); })' >"$folder/port"
  fi
  port=$(cat "$folder/port")
  postgres pg_ctl start --wait --log="$folder/log" -o "-p $port -h 127.0.0.1 -k $folder -c max_connections=300"
  url="postgresql://akin@127.0.0.1:$port/postgres"
}

stop() { postgres pg_ctl stop -m "${1:-immediate}"; }

case $1 in
--start)
  folder=$2
  start
  echo "$url"
  ;;
--stop)
  folder=$2
  stop "${3:-}"
  ;;
*)
  folder=$(mktemp -d)
  trap 'stop || true; rm -rf "$folder"' EXIT
  start
  AKIN_TEST_POSTGRES_URL=$url "$@"
  ;;
esac
