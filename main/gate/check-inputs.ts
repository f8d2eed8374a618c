import path from 'node:path'

/** Files that decide what a test runner, a linter or a compiler looks at, whatever the command says. */
const CONFIGURATION = [
  /^(jest|vitest|vite|playwright|cypress|karma|ava|wdio|eslint|stylelint|prettier)[.\w-]*\.(config|conf|workspace|setup)\.\w+$/,
  /^\.(mocharc|nycrc|c8rc|eslintrc|eslintignore|prettierrc|prettierignore|npmrc|coveragerc|flake8|pylintrc|rspec|golangci|rubocop)(\.\w+)?$/,
  /^(tsconfig[.\w-]*\.json|biome\.jsonc?|deno\.jsonc?|phpunit\.xml(\.dist)?|\.?(ruff|clippy|nextest)\.toml)$/,
  /^(pytest\.ini|tox\.ini|mypy\.ini|\.pytest\.ini|conftest\.py|noxfile\.py|(site|user)customize\.py)$/,
]

/** The file that a build tool takes its targets from. */
const RECIPES: Record<string, RegExp> = {
  make: /^(GNU)?makefile$|\.mk$/i,
  just: /^\.?justfile$/i,
  task: /^taskfile\.ya?ml$/i,
  rake: /^rakefile$/i,
  mvn: /^pom\.xml$/,
  mvnw: /^pom\.xml$/,
  gradle: /\.gradle(\.kts)?$/,
  gradlew: /\.gradle(\.kts)?$/,
}

const INTERPRETERS =
  /^(sh|bash|zsh|source|\.|node|tsx|ts-node|deno|bun|python[\d.]*|ruby|perl|php|pwsh)$/
/** `--run` is Node's own. */
const SCRIPT_RUNNERS = /^(--run|npm|pnpm|yarn|bun|turbo|run-s|run-p|npm-run-all)$/

/** What a set of commands runs, as far as reading them tells. */
export class CheckInputs {
  /** The package scripts that are reached, with the ones that npm runs before and after them. */
  readonly scripts = new Set<string>()
  private readonly programs = new Set<string>()
  private readonly tools = new Set<string>()

  constructor(
    commands: string[],
    private readonly packageScripts: Record<string, string>,
  ) {
    for (const command of commands) this.read(command)
  }

  /** A program that a command names, or the file that its build tool takes its targets from. */
  runs(file: string): boolean {
    const name = path.posix.basename(file)
    const isRecipe = Object.entries(RECIPES).some(
      ([tool, pattern]) => this.tools.has(tool) && pattern.test(name),
    )
    return isRecipe || this.programs.has(file)
  }

  /** A file that a test runner, a linter or a compiler finds by itself. */
  reads(file: string): boolean {
    return (
      CONFIGURATION.some((pattern) => pattern.test(path.posix.basename(file))) ||
      /(^|\/)(__mocks__|\.cargo)\//.test(file)
    )
  }

  private read(commandLine: string): void {
    let folder = '.'
    for (const command of commandLine.split(/[;&|()\n]+/)) {
      const words = command
        .split(/[\s'"]+/)
        .filter((word) => word === '--run' || (word !== '' && !/^(\w+=|-)/.test(word)))
      if (words[0] === 'cd') folder = path.posix.join(folder, words[1] ?? '')
      words.forEach((word, index) => {
        const before = words.slice(0, index)
        if (index === 0 || INTERPRETERS.test(before.at(-1) ?? ''))
          this.programs.add(path.posix.join(folder, word))
        if (before.some((each) => SCRIPT_RUNNERS.test(each)))
          for (const name of this.scriptsNamed(word)) this.readScript(name)
        this.tools.add(path.posix.basename(word))
      })
    }
  }

  /** `run-s test:*` names several. */
  private scriptsNamed(word: string): string[] {
    if (!word.endsWith('*')) return [word === 't' ? 'test' : word]
    const prefix = word.slice(0, word.indexOf('*'))
    return Object.keys(this.packageScripts).filter((name) => name.startsWith(prefix))
  }

  private readScript(name: string): void {
    for (const script of [`pre${name}`, name, `post${name}`]) {
      if (this.scripts.has(script)) continue
      this.scripts.add(script)
      if (Object.hasOwn(this.packageScripts, script)) this.read(this.packageScripts[script] ?? '')
    }
  }
}
