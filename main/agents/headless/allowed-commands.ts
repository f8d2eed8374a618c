import { escapeRegExp } from '../../system/text'

/** Text in which the shell runs nothing, and opens no file. */
const PLAIN = String.raw`'[^']*'|"[^"$\x60\\]*"|2>&1(?![^ ;&|])|[^'"$\x60\\;&|<>(){}#\n\r]`
const PART = new RegExp(String.raw`((?:${PLAIN})+)(?:&&|\|\||[;|]|$)`, 'gy')
const INTO_SUBFOLDER = /^cd (?!.*\.\.)[\w.][\w./-]*$/

/** What Gemini CLI puts around each command. */
const GEMINI_FRAME =
  /^shopt -u [a-z ]+; _bgpids_file=.+\n\(\n *trap 'jobs -p > "\$_bgpids_file"' EXIT\n([^]*)\n\)\n__code=\$\?\nexit \$__code$/

/**
 * Whether a command line runs only what `patterns` name, where `*` stands for any text. A line that has a
 * redirection, a variable or a substitution could do more, so it is never covered.
 */
export function coversCommand(patterns: string[], script: string): boolean {
  const line = (GEMINI_FRAME.exec(script)?.[1] ?? script).trim()
  const parts = [...line.matchAll(PART)]
  if (parts.map(([whole]) => whole).join('') !== line) return false
  const commands = parts
    .map(([, command = '']) => command.trim().replace(/ 2>&1$/, ''))
    .filter((command) => !INTO_SUBFOLDER.test(command))
  const rules = patterns.map(
    (pattern) => new RegExp(`^${pattern.split('*').map(escapeRegExp).join('.*')}$`, 's'),
  )
  return commands.length > 0 && commands.every((each) => rules.some((rule) => rule.test(each)))
}
