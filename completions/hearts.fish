# Completion for hearts:  hearts completion fish > ~/.config/fish/completions/hearts.fish
function __hearts_candidates
    set -lx HEARTS_LINE (commandline --current-process --cut-at-cursor | string collect)
    hearts __complete fish 2>/dev/null
end
complete --command hearts --no-files --keep-order --arguments '(__hearts_candidates)'
