# Completion for hearts. In ~/.bashrc:  eval "$(hearts completion bash)"
_hearts() {
    local candidate
    COMPREPLY=()
    while IFS= read -r candidate; do
        COMPREPLY+=("$candidate")
    done < <(HEARTS_LINE="${COMP_LINE:0:COMP_POINT}" "${1/#\~/$HOME}" __complete bash "$2" 2>/dev/null)
}
# hearts adds the space after a finished word, since macOS's bash 3.2 cannot decide that word by word.
complete -o nospace -F _hearts hearts
