/**
 * Each script asks this command at every Tab, so none goes out of date. It answers with lines of a
 * value, a tab and a description. Where it has none, the shell offers files.
 */
export const COMPLETE_COMMAND = '__complete'

export const SCRIPTS = {
  bash: `_wavedeck() {
  local word=\${COMP_WORDS[COMP_CWORD]} before=() each description
  # Bash splits --flag=value into three words.
  [[ $word == = ]] && word=
  for each in "\${COMP_WORDS[@]:0:COMP_CWORD}"; do
    [[ $each == = ]] || before+=("$each")
  done
  COMPREPLY=()
  while IFS=$'\\t' read -r each description; do
    COMPREPLY+=("$each")
  done <<< "$(wavedeck ${COMPLETE_COMMAND} --word="$word" "\${before[@]}" 2>/dev/null)"
  [[ -n \${COMPREPLY[0]} ]] || COMPREPLY=()
}
complete -o default -F _wavedeck wavedeck`,

  zsh: `_wavedeck() {
  local -a found
  local value description
  wavedeck ${COMPLETE_COMMAND} --word="$PREFIX" "\${(@Q)words[1,CURRENT-1]}" 2>/dev/null |
    while IFS=$'\\t' read -r value description; do
      found+=("$value\${description:+:$description}")
    done
  if (( $#found )); then _describe wavedeck found; else _files; fi
}
(( $+functions[compdef] )) || { autoload -Uz compinit && compinit }
compdef _wavedeck wavedeck`,

  fish: `function __wavedeck_complete
    set -l word (commandline -ct)
    set -l found (wavedeck ${COMPLETE_COMMAND} --word="$word" (commandline -opc) 2>/dev/null)
    if set -q found[1]
        printf '%s\\n' $found
    else
        __fish_complete_path "$word"
    end
end
complete -c wavedeck -f -a '(__wavedeck_complete)'`,

  powershell: `Register-ArgumentCompleter -Native -CommandName wavedeck -ScriptBlock {
  param($word, $command, $cursor)
  $before = @($command.CommandElements |
    Where-Object { $_.Extent.EndOffset -lt $cursor } | ForEach-Object { $_.Extent.Text })
  wavedeck ${COMPLETE_COMMAND} "--word=$word" @before 2>$null | ForEach-Object {
    $value, $description = $_ -split "\`t"
    if (-not $description) { $description = $value }
    [System.Management.Automation.CompletionResult]::new($value, $value, 'ParameterValue', $description)
  }
}`,
}
