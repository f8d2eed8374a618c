import { splitStreams } from './streams'

const BUILD_ERRORS = [
  // JavaScript and Python do not parse, or do not find a module or a name in it.
  /^(E +)?\s*(Syntax|Indentation|Tab|Import|ModuleNotFound)Error\b/,
  /\bERR_(MODULE_NOT_FOUND|UNKNOWN_FILE_EXTENSION)\b|Error: Cannot find (module|package) /,
  /\b(Transform|Build) failed with \d+ error|Failed to resolve import /,
  // tsc, C#, rustc
  /\berror (TS|CS)\d+:|^error\[E\d+\]|^error: could not compile /,
  // GCC, Clang, javac, Swift, mypy, Pyright; the linker
  /^\s*\S+:\d+(:\d+)?(:| -) (fatal )?error\b|undefined reference to /,
  // Go's compiler and vet give a column, which its tests' messages do not.
  /^(vet: )?\S+\.go:\d+:\d+: |\[(build|setup) failed\]$/,
  // Maven, Gradle, Kotlin, Elixir, Ruby, PHP, the shell
  /COMPILATION ERROR|\bCompilation (failed|error)\b|^e: \S+\.kts?\b|\((Compile|Syntax|Load)Error\)/,
  /\bParse error: |: [Ss]yntax error\b/,
  // ESLint, Biome, Ruff, Flake8, Pylint; formatters
  /^✖ \d+ problems? \(|^Found \d+ errors?\b|^\S+\.py:\d+:\d+: [A-Z]+\d+\b/,
  /Code style issues found|^[Ww]ould reformat\b|^Diff in \S+/,
]

/** Whether a failed command's output shows code that does not build, load or lint, and not a test that failed. */
export function looksLikeBuildError(output: string): boolean {
  return splitStreams(output).some(({ lines }) =>
    lines.some((line) => BUILD_ERRORS.some((pattern) => pattern.test(line))),
  )
}
