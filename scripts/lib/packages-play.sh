# shellcheck shell=bash
# For scripts/check-packages: playing a game wherever the programs were put.

# note TEXT shows under a check that passed.
note() {
  echo "note: $*"
}

# expect WHAT ACTUAL EXPECTED
expect() {
  [[ $2 == "$3" ]] || fail "$1 is \"$2\", not \"$3\"."
}

# expect_status STATUS COMMAND...
expect_status() {
  local status=0
  "${@:2}" || status=$?
  expect "The status of ${*:2}" "$status" "$1"
}

# as_script FUNCTION [ARGUMENT...] prints a script that makes the call, for a bash in another root or namespace.
as_script() {
  echo 'set -euo pipefail'
  declare -f
  printf '%q ' "$@"
}

# offline COMMAND... gives it a loopback of its own, and ends whatever it leaves running.
offline() {
  timeout --foreground --signal=KILL 300 unshare --net --pid --kill-child --mount-proc \
    bash -c 'ip link set lo up && "$@"; exit' offline "$@"
}

# make_certificate FOLDER writes cert.pem and key.pem, for the name localhost alone.
make_certificate() {
  openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -days 1 -subj /CN=localhost \
    -addext subjectAltName=DNS:localhost -out "$1/cert.pem" -keyout "$1/key.pem"
}

# start_server COMMAND... sets server_pid, server_key and server_url.
start_server() {
  local output pattern='listening on (https?)://[^ ]*:([0-9]+) with key ([0-9a-f]{64})'
  output=$(mktemp)
  MOVE_COOLDOWN_MS=0 RATE_LIMITS=off "$@" >"$output" &
  server_pid=$!
  until [[ $(<"$output") =~ $pattern ]]; do
    kill -0 "$server_pid" || fail "The server ended before it listened."
    sleep 0.1
  done
  server_url=${BASH_REMATCH[1]}://localhost:${BASH_REMATCH[2]}
  server_key=${BASH_REMATCH[3]}
}

stop_server() {
  kill -TERM "$server_pid"
  expect_status 0 wait "$server_pid"
}

# play_and_verify [VERIFIER...] has the bot play a game. Its proof must pass, from the bot and from the server,
# and a forgery must not.
play_and_verify() {
  local verify=("${@:-fairdelve-verify}" --key "$server_key") proofs proof
  proofs=$(mktemp -d)
  fairdelve-bot --url "$server_url" --out "$proofs"
  proof=$(echo "$proofs"/*.json)
  "${verify[@]}" - <"$proof"
  "${verify[@]}" "$server_url/api/verify/$(basename "$proof" .json)"
  sed -E 's/("multiplierMilli": ?)[0-9]+/\19000/' "$proof" | expect_status 1 "${verify[@]}" -
}
