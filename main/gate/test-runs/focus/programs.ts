import path from 'node:path'

/** Programs that start another, by the words that come before that other's name. */
const LAUNCHER =
  /^(npx( (-y|--yes|--no|--no-install))*( --)?|bunx|npm exec( --no)?( --)?|(pnpm|yarn|bun)( (exec|run|x))?|(uv|poetry|pdm|pipenv) run( --[\w-]+(=\S+)?| --(extra|group|with|python|package) \S+)*)$/
const COVERAGE_WRAPPER = /^(c8|nyc)( --[\w-]+=\S+| --(all|100|check-coverage))*$/
const MAX_WORDS = 12

const LINTER = new RegExp(
  '^(python[\\d.]* -m )?(' +
    [
      'eslint|oxlint|biome|prettier|standard|xo|stylelint|markdownlint|publint|knip|tsd',
      '(vue-)?tsc( \\S+)* --noEmit',
      'ruff|flake8|pylint|mypy|pyright|black|isort',
      'go vet|gofmt|golangci-lint|staticcheck|cargo (clippy|fmt|check)',
      '(coverage|c8|nyc) (report|xml|html|check-coverage)',
      'echo',
    ].join('|') +
    ')( |$)',
)

export interface Launch {
  /** The words to keep before the program. */
  launcher: string[]
  words: string[]
}

/** Takes a launcher such as `npx` or `uv run` off a command, and a wrapper that measures coverage. */
export function withoutLauncher(command: string[]): Launch {
  const launcher = command.slice(0, longestMatch(command, LAUNCHER))
  const rest = command.slice(launcher.length)
  const wrapper = rest.slice(0, isLinter(rest) ? 0 : longestMatch(rest, COVERAGE_WRAPPER))
  const words = rest.slice(wrapper.length)
  if (wrapper.length === 0) return { launcher, words }
  // nyc stays, because its settings may load a compiler.
  const kept = wrapper.filter((word) => !word.includes('check-coverage'))
  return wrapper[0] === 'nyc'
    ? { launcher: [...launcher, ...kept, '--check-coverage=false'], words }
    : { launcher, words }
}

/** Whether it neither runs tests nor makes anything that they need. */
export function isLinter(words: string[]): boolean {
  return LINTER.test(spelled(words))
}

/** How many of the first words the pattern matches, at most. */
export function longestMatch(words: string[], pattern: RegExp): number {
  let length = Math.min(words.length, MAX_WORDS)
  while (length > 0 && !pattern.test(spelled(words.slice(0, length)))) length--
  return length
}

function spelled([program = '', ...args]: string[]): string {
  return [path.posix.basename(program), ...args].join(' ')
}
