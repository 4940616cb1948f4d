# Completion for hearts. In ~/.bashrc:  eval "$(hearts completion bash)"
_hearts() {
    local candidate
    COMPREPLY=()
    while IFS= read -r candidate; do
        COMPREPLY+=("$candidate")
    done < <(HEARTS_LINE="${COMP_LINE:0:COMP_POINT}" "${1/#\~/$HOME}" __complete bash "$2" 2>/dev/null)
    if [[ ${#COMPREPLY[@]} -eq 1 && ${COMPREPLY[0]} == *[=./] ]]; then
        compopt -o nospace 2>/dev/null
    fi
}
complete -F _hearts hearts
