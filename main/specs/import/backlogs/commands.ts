// A verify command must pass for its task and for every later one. Other tools mix commands with
// prose, servers and runs that are meant to fail, so only what clearly is a check is taken.

const PROGRAM =
  /^(?:(?:npm|npx|pnpm|yarn|bunx?|deno|node|tsc|vitest|jest|eslint|pytest|python3?|uvx?|poetry|ruff|mypy|tox|go|cargo|make|just|mvn|gradle|dotnet|swift|xcodebuild|flutter|dart|mix|bundle|rspec|rake|composer|php|phpunit|ctest|cmake|dune|zig|bash|sh|shellcheck|bats|test|ls|\[|(?:! )?grep -\w*q\w*)(?:\s|$)|\.\/\S*(?:test|check|lint|verify|build|gradlew|mvnw))/
/** It never ends, changes something outside the checkout, or needs a variable from an earlier step. */
const NOT_A_CHECK =
  /(?<=\s|:|--)(?:dev|start|serve|watch|preview|runserver|install|add|init|publish|deploy|release|migrate|seed|push|commit|sudo)(?=[\s:]|$)|\b(?:cargo|go|dotnet|flutter|swift) run\b|\blocalhost\b|\$\{?[A-Z]/
const PLACEHOLDER = /<[a-z][\w -]*>|\bpath\/to\/|\s\.\.\.(?:\s|$)|^MISSING\b/
const PASSES =
  /\b(?:pass(?:es|ed|ing)?|succeeds?|success(?:ful(?:ly)?)?|green|clean(?:ly)?|compiles?|exits? (?:with )?(?:code )?0|(?:no|zero|0|without) (?:\w+ )?(?:errors|warnings|failures|issues))\b|通过|成功/i
const FAILS = /(?<!\b(?:0|no|zero|not) )\bfail(?:s|ed|ing)?\b|\bnon-?zero\b|\bRED\b|失败/i
const PROSE =
  /\s(?:should|must|shows?|returns?|outputs?|prints?|works|runs|and|the|to|is|with|in)\s|\s[–—]\s|[.:]$(?<!\.\.\.| \.)/
const VERDICT =
  /(?: --| [–—])? (?:(?:must |should )?(?:pass(?:es)?|succeeds?)|exits (?:with )?(?:code )?0)\b.{0,40}$/i
const BULLET = /^\s*(?:(?:[-*+]|\d{1,3}[.)])\s+)?(?:\[.\]\s+)?/
const RUN = /^\**(?:run|verify|运行|执行)\**[:：]?\**\s*/i
const MAX_LINE = 2_000

export function isCheck(command: string): boolean {
  const program = command.replace(/^(?:cd (?:"[^"]*"|\S+) && )?(?:[A-Z_]+=\S*\s+)*/, '')
  return PROGRAM.test(program) && !NOT_A_CHECK.test(command) && isComplete(command)
}

export function isComplete(command: string): boolean {
  return command !== '' && !PLACEHOLDER.test(command)
}

/** Whether the words that follow a command say that it passes. */
export function expectsSuccess(words: string): boolean {
  return PASSES.test(words) && !FAILS.test(words)
}

/** The commands of a sentence such as "`npm test` passes", or "Tests pass: pytest -q exits 0". */
export function checksClaimedBy(sentence: string): string[] {
  if (sentence.length > MAX_LINE) return []
  const pieces = sentence.split('`')
  if (pieces.length === 1) {
    const clause = sentence.replace(/^[^:]{1,40}: /, '')
    return VERDICT.test(clause) ? bareCheck(clause) : []
  }
  if (!expectsSuccess(pieces.filter((_, index) => index % 2 === 0).join(' '))) return []
  return pieces.filter((piece, index) => index % 2 === 1 && piece.includes(' ') && isCheck(piece))
}

/** The commands of a text whose purpose is to say how work is verified. */
export function checksIn(text: string): string[] {
  const lines = text.replace(/\\\n\s*/g, '').split('\n')
  const commands = lines.flatMap((written) => {
    const line = written.replace(BULLET, '').replace(RUN, '').trim()
    if (line.length > MAX_LINE) return []
    const [, command] = /^`([^`]+)`\.?$/.exec(line) ?? []
    if (command !== undefined) return isCheck(command) ? command : []
    return line.includes('`') ? checksClaimedBy(line) : bareCheck(line)
  })
  // A `cd` on a line of its own changes what the lines after it mean.
  return lines.some((line) => /^\s*cd \S+\s*$/.test(line)) ? [] : [...new Set(commands)]
}

function bareCheck(line: string): string[] {
  const command = line.replace(VERDICT, '').replace(/\s+#.*/, '')
  const unquoted = command.replace(/"[^"]*"|'[^']*'/g, 'x')
  // Without code marks, "make sure it works" and "test the login page" look like commands.
  const isProse =
    PROSE.test(unquoted) || /^(?:make sure|test [^-]|just |go (?!build|test|vet))/.test(command)
  return isCheck(command) && !isProse && !/["']|<</.test(unquoted) ? [command] : []
}

/** A script as one command. Undefined if its lines cannot simply be run one after another. */
export function joinScript(script: string): string | undefined {
  const lines = script
    .replace(/(?:\\|(?<=&&|\|))[ \t]*\n\s*/g, ' ')
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line !== '' && !/^(?:#|```)/.test(line))
  const isOpen = (line: string) =>
    /["'#]|<<|(?:\bdo|\bthen|[{(;&])$/.test(line.replace(/"(?:[^"\\]|\\.)*"|'[^']*'/g, 'x'))
  return lines.length > 1 && lines.some(isOpen) ? undefined : lines.join(' && ')
}

/**
 * Agents often write `cd /home/me/shop/api && …`, which would test the user's checkout and not the
 * task's. Undefined if the command still leaves the checkout once the project's path is taken out.
 */
export function withinCheckout(command: string, projectName: string): string | undefined {
  const [cd = '', , folder = ''] =
    /^cd (["']?)((?:[A-Za-z]:|~)?[/\\][^"'&;]*?)\1 *&& */.exec(command) ?? []
  const parts = folder.split(/[/\\]/)
  const at = parts.indexOf(projectName)
  const inside = parts
    .slice(at + 1)
    .filter(Boolean)
    .join('/')
  const local =
    at === -1 ? command : (inside ? `cd "${inside}" && ` : '') + command.slice(cd.length)
  return /\bcd ["']?[/~]|(?:^|[\s"'=])(?:\/(?:Users|home|root|mnt|workspaces?)\/|~\/|[A-Za-z]:[/\\])/.test(
    local,
  )
    ? undefined
    : local
}
