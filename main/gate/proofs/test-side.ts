import type { CheckResult } from '../check-results'

const TEST_FOLDER =
  /(^|\/)(tests?|__tests__|test[-_]?(utils?|helpers?))\/|^((packages|apps)\/[^/]+\/)?(specs?|e2e)\//i
const FIXTURE =
  /(^|\/)(__(snapshots|fixtures|mocks)__|testdata|snapshots)\/|(^|(tests?|specs?)\/(.*\/)?)fixtures?\/|\.(snap|golden)$/i
const TEST_NAMES = [
  /[._-](test|spec|cy)s?(-d)?\.\w+$/i,
  /(^|\/)(test[_-][^/]+|tests?)\.(py|[cm]?[jt]sx?|rb|sh|rs|c|cpp|lua|php)$/i,
  /[a-z0-9](Tests?|Spec|IT)\.(java|kt|scala|cs|swift|php)$/,
]
const CODE =
  /\.([cm]?[jt]sx?|py|go|rs|java|kts?|scala|cs|swift|php|rb|exs?|erl|c|cc|cpp|h|hpp|m|dart|lua|hs|clj|ml|zig|vue|svelte|sh|pl|r|jl)$/i
/** No test is expected to notice a change to these. */
const BESIDE_THE_PRODUCT =
  /(^|\/)(docs?|examples?|benche?s|benchmarks?|scripts|\.[^/]+)\/|\.d\.[cm]?ts$|\.(config|stories)\.\w+$|(^|\/)(setup\.py|build\.rs|\.[^/]+)$/i

const STATIC_CHECK =
  /lint|types?\b|type-?check|\btsc\b|format|fmt|prettier|style|build|compile|mypy|pyright|ruff|flake8|clippy|\bvet\b/i
const TEST_CHECK = /test|spec\b/i

/** A test, or something that only tests use. */
export function isTestSide(file: string): boolean {
  return (
    hasTestName(file) ||
    isFixture(file) ||
    (TEST_FOLDER.test(file) && !/^specs?\/.*\.md$/.test(file))
  )
}

/** A file that a runner would take for a file of tests. */
export function isTestFile(file: string): boolean {
  return CODE.test(file) && !isFixture(file) && (hasTestName(file) || TEST_FOLDER.test(file))
}

export function hasTestName(file: string): boolean {
  return TEST_NAMES.some((pattern) => pattern.test(file))
}

export function isFixture(file: string): boolean {
  return FIXTURE.test(file)
}

export function isProductCode(file: string): boolean {
  return CODE.test(file) && !isTestSide(file) && !BESIDE_THE_PRODUCT.test(file)
}

/** A linter, a type checker or a build, by its name and its output. */
export function isStatic({ check: { name, command }, report }: CheckResult): boolean {
  const words = `${name ?? ''} ${command}`
  return !report && STATIC_CHECK.test(words) && !TEST_CHECK.test(words)
}

/** A known runner, or a command that says that it tests. The shell's own `test` does not. */
export function runsTests({ check: { name, command }, report }: CheckResult): boolean {
  return (
    report !== null ||
    /test|spec\b|\bcheck\b/i.test(`${name ?? ''} ${command.replace(/(^|[;&|!(]\s*)test\s/g, '$1')}`)
  )
}
