/** How models pass a message of several lines. With its delimiter in quotes, nothing in it is expanded. */
const LITERAL_TEXT = String.raw`"\$\(cat <<'(?<end>\w+)'\n(?:(?!\k<end>)[^\n]*\n)*\k<end>\n\s*\)"`
const QUOTED = String.raw`'[^']*'|"(?:[^"\\$\x60]|\\[^]|\$\w)*"`
const PLAIN = String.raw`[^\r\n;&|<>$\x60(){}\\'"#]|\$\w`
const DISCARD = String.raw`(?:\d?>&\d|[\d&]?> ?/dev/null)(?![^\s;&|])`
const TOKEN = new RegExp(
  String.raw`(?<separator>&&|\|\||[;|\n])|(?<discard>${DISCARD})|${LITERAL_TEXT}|${QUOTED}|${PLAIN}`,
  'gy',
)

/**
 * The commands that a line chains with `&&`, `||`, `;` or `|`. Undefined if it could do anything
 * besides running those, as with a substitution, a redirection to a file or a loop.
 */
export function simpleCommands(line: string): string[] | undefined {
  const commands = ['']
  let read = 0
  for (const { 0: text, groups } of line.matchAll(TOKEN)) {
    read += text.length
    if (groups?.separator) commands.push('')
    else if (!groups?.discard) commands[commands.length - 1] += text
  }
  const named = commands.map((command) => command.trim()).filter(Boolean)
  const isCompound = named.some((command) => /^(for|while|until|if|case|select)\s/.test(command))
  return read === line.length && !isCompound ? named : undefined
}
