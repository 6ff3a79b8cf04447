# Bash completion for precedent. Commands, flags and choices are read from --help, so they cannot drift.
# shellcheck shell=bash

_precedent_offer() {
    mapfile -t COMPREPLY < <(compgen "$@")
}

_precedent() {
    local program=${1/#\~/$HOME} word=$2 previous=$3 flags value
    COMPREPLY=()
    if [[ $COMP_CWORD == 1 ]]; then
        _precedent_offer -W "$("$program" --help | sed -n 's/^  \([a-z]\+\) .*/\1/p') --help --version" -- "$word"
        return
    fi

    # A line for each flag: "--limit N", "--json".
    flags=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n 's/^  --/--/p')
    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}
    value=$(awk -v flag="$previous" '$1 == flag { print $2 }' <<<"$flags")
    case $value in
    *'|'*) _precedent_offer -W "${value//|/ }" -- "$word" ;;
    DIR) compopt -o dirnames ;;
    FILE) compopt -o default ;;
    '')
        if [[ $word != -* && ${COMP_WORDS[1]} == run ]]; then
            compopt -o default
            [[ $previous != -- && $previous != run ]] || _precedent_offer -c -- "$word"
        elif [[ $word != -* ]] && "$program" "${COMP_WORDS[1]}" --help 2>/dev/null | grep -qE '^Usage:.*(FILE|PATH)'; then
            compopt -o default
        else
            _precedent_offer -W "$(cut -d' ' -f1 <<<"$flags") --help" -- "$word"
        fi
        ;;
    esac
}

complete -F _precedent precedent
