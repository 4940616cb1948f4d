# Completion for hearts. In $PROFILE:  hearts completion powershell | Out-String | Invoke-Expression
Register-ArgumentCompleter -Native -CommandName hearts -ScriptBlock {
    param($word, $command, $cursor)
    $length = $cursor - $command.Extent.StartOffset
    $env:HEARTS_LINE = $command.Extent.Text.PadRight($length).Substring(0, $length)
    $encoding = [Console]::OutputEncoding
    try {
        [Console]::OutputEncoding = [System.Text.UTF8Encoding]::new()
        $found = hearts __complete powershell
    } finally {
        [Console]::OutputEncoding = $encoding
        Remove-Item Env:HEARTS_LINE
    }
    foreach ($each in $found) {
        $text = if ($each -match '[^\w=+./\\:-]') { "'" + ($each -replace "['\u2018\u2019]", '$0$0') + "'" } else { $each }
        [System.Management.Automation.CompletionResult]::new($text, $each, 'ParameterValue', $each)
    }
}
