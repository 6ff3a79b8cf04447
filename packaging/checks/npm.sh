#!/usr/bin/env bash
# For scripts/check-client and check-mcp: a throw-away npm project, and a real server to call from it.

clean_up() {
    if [[ $server ]] && kill "$server"; then wait "$server" || true; fi
    rm -rf "$folder"
}

# use_npm_packages PACKAGE...: builds, and moves into a new folder that has them. Sets `project`.
use_npm_packages() {
    command -v npm >/dev/null || { echo "This needs Node.js and npm." >&2 && exit 1; }
    scripts/build
    project=$PWD folder=$(mktemp -d) server=
    chmod 711 "$folder" # under root, PostgreSQL runs as another user
    trap clean_up EXIT
    cd "$folder" || exit
    echo '{"private": true, "type": "module"}' >package.json
    npm install --silent --no-audit --no-fund --ignore-scripts --save-exact "$@"
}

# start_server [VARIABLE=VALUE...]: sets `address`. No other setting of the caller's can reach the server.
start_server() {
    env -i PATH="$PATH" "$@" "$project/build/precedent" serve --listen 127.0.0.1:0 --data data 2>server.log &
    server=$!
    until grep -qsE '(info |"event":")ready' server.log; do
        kill -0 "$server" || { cat server.log >&2 && exit 1; }
        sleep 0.1
    done
    # shellcheck disable=SC2034 # for the caller
    address=$(grep -oE -m 1 'http://127\.0\.0\.1:[0-9]+' server.log)
}
