#!/usr/bin/env bash
# The main job, as each check asks it of an installed precedent: a paste in, the solved thread out.

ERROR='RuntimeError: mat1 and mat2 shapes cannot be multiplied (8x1568 and 784x10)'

paste_text() {
    printf '%s\n' 'Traceback (most recent call last):' '  File "train.py", line 12, in <module>' \
        '    logits = head(features)' "$ERROR"
}

solved_topic() {
    jq -n --arg error "$ERROR" '{id: 41, title: "The last layer refuses my features", post_stream: {posts: [
        {post_number: 1, cooked: "<pre><code>\($error)</code></pre>"},
        {post_number: 2, accepted_answer: true, cooked: "<p>Set in_features to 1568.</p>"}]}}'
}

# is_solved_by example|import: reads a reply. Is its first thread that one, about this very error, and answered?
is_solved_by() {
    jq -en --arg by "$1" 'input.threads[0] | .match == "same_error" and .answer != null
        and if $by == "import" then .source == "forum.example" and .id == 41 else .url == null end' &>/dev/null
}

# post_paste URL [CURL_OPTION...]
post_paste() {
    paste_text | curl -sS --noproxy '*' --max-time 60 --data-binary @- "${@:2}" "$1/classify"
}

# eventually WHAT COMMAND...
eventually() {
    local deadline=$((SECONDS + 120))
    until "${@:2}" >"${work:?}/try.log" 2>&1; do
        ((SECONDS < deadline)) || { tail -n 20 "$work"/*.log >&2 && fail "gave up waiting until $1"; }
        sleep 0.2
    done
}

# url_when_ready JOB LOG: prints where the server that the background job starts is listening.
url_when_ready() {
    until grep -soP -m1 ' ready .*url=\Khttp://\S+' "$2"; do
        [[ -d /proc/$1 ]] || { tail -n 60 "$2" >&2 && fail "it ended before it was ready"; }
        sleep 0.1
    done
}

# stop_cleanly JOB: sends SIGTERM to the precedent that the background job became or started.
stop_cleanly() {
    local pid=$1
    until [[ $(<"/proc/$pid/comm") == precedent ]]; do
        pid=$(pgrep --oldest --parent "$pid")
    done
    kill -TERM "$pid"
    wait "$1" || fail "SIGTERM ended it with status $?"
}

# start_service [VARIABLE=VALUE...]: serves from build/, with a cluster in $work. Sets `url`, and `service` to the job.
# shellcheck disable=SC2034 # for the caller
start_service() {
    env -i PATH="$PATH" "$@" build/precedent serve --listen 127.0.0.1:0 --data "$work/data" 2>"$work/service.log" &
    service=$!
    url=$(url_when_ready "$service" "$work/service.log")
}
