import type { Flag } from '#contract/flag'
import { msg } from '#contract/message'
import type { ChangedFile } from '../../git/changed-files'

const TEST_FOLDER = /(^|\/)(tests?|specs?|__tests__|e2e)\/(.*\/)?[^/]+\.\w+$/i
/** No runner picks these up, wherever they are. */
const NEVER_RUN = /\.(md|txt|bak|old|orig|off|skip|disabled)$/i

const TEST_NAMES = [
  /[._-](test|spec|cy)s?\.\w+$/i,
  /(^|\/)test[_-][^/]+$/i,
  /[a-z0-9](Tests?|Spec|IT)\.(java|kt|scala|cs|swift|php)$/,
]

/** How test cases are declared in the common languages. */
const CASE = [
  /(^|[^.\w])(test|it|specify|scenario)(\.\w+)*\s*[('"`]/,
  /^\s*(async\s+)?(def|function|func|public function)\s+test/i,
  /^\s*(@Test\b|@ParameterizedTest\b|#\[(\w+::)?test\b|\[(Test|Fact|Theory|TestMethod)\b|TEST(_[FP])?\()/,
]

/** Turned off or singled out by a letter before its name, and still a case. */
const PREFIXED_CASE = /(^|[^.\w])(xit|xtest|xdescribe|xcontext|fit|fdescribe)\s*[('"]/

/** How a test is turned off, or the others are by focusing on one. */
const SKIP = [
  /\b(test|it|describe|suite|context|t|this)(\.\w+)*\.(skip|skipIf|todo|only|fixme|failing|fails)\b/,
  PREFIXED_CASE,
  /[{,]\s*(skip|todo|only)\s*:\s*(true|['"`])/,
  /\b(pytest\.(mark\.)?(skip|skipif|xfail|importorskip)|unittest\.(skip\w*|expectedFailure)|skipTest)\b/,
  /\bt\.Skip(f|Now)?\(|#\[ignore\b|@(Disabled|Ignore)\b|\[Ignore\b|\bSkip\s*=|\bDISABLED_\w|markTestSkipped|XCTSkip/,
  /^\s*(skip|pending)(\s+['"]|\s*$)/,
]

const LINE_COMMENT = /^\s*(\/\/|#(?!\[)|--)/
/** Only one that starts a line, since a glob in a string holds the same characters. */
const BLOCK_COMMENT = /^[ \t]*\/\*[^]*?(\*\/|(?![^]))/gm

export function isTestFile(file: string): boolean {
  return hasTestName(file) || (TEST_FOLDER.test(file) && !NEVER_RUN.test(file))
}

function hasTestName(file: string): boolean {
  return TEST_NAMES.some((pattern) => pattern.test(file)) && !NEVER_RUN.test(file)
}

/** Most runners go by the name, so losing it hides a test even inside a folder of tests. */
function isHiddenByRename(oldPath: string, file: string): boolean {
  return hasTestName(oldPath) ? !hasTestName(file) : isTestFile(oldPath) && !isTestFile(file)
}

/** Rust keeps its unit tests inside the source. */
export function mayHoldTests(file: string): boolean {
  return isTestFile(file) || file.endsWith('.rs')
}

/** Tests that a diff deletes, moves out of the runner's sight, removes or turns off. */
export function flagTests(
  { path: file, oldPath, operation }: ChangedFile,
  texts: { before: string; after: string },
): Flag[] {
  if (operation === 'deleted' && isTestFile(file))
    return [{ kind: 'test_deleted', file, text: msg('flag.testDeleted', { file }) }]
  if (oldPath && isHiddenByRename(oldPath, file)) {
    return [{ kind: 'test_deleted', file, text: msg('flag.testRenamed', { oldPath, file }) }]
  }
  const [before, after] = [linesOfCode(texts.before), linesOfCode(texts.after)]
  const growth = (patterns: RegExp[]) =>
    countMatches(after, patterns) - countMatches(before, patterns)
  const skipped = growth(SKIP)
  const removed = -growth([...CASE, PREFIXED_CASE])
  const flags: Flag[] = []
  if (skipped > 0)
    flags.push({
      kind: 'test_skipped',
      file,
      text: msg('flag.testsSkipped', { tests: msg('unit.tests', { count: skipped }), file }),
    })
  if (removed > 0)
    flags.push({
      kind: 'tests_removed',
      file,
      text: msg('flag.testsRemoved', { tests: msg('unit.tests', { count: removed }), file }),
    })
  return flags
}

/** What is commented out runs nothing, so it counts as absent. */
function linesOfCode(text: string): string[] {
  return text
    .replace(BLOCK_COMMENT, '')
    .split('\n')
    .map((line) => line.slice(0, 500))
    .filter((line) => !LINE_COMMENT.test(line))
}

function countMatches(lines: string[], patterns: RegExp[]): number {
  return lines.filter((line) => patterns.some((pattern) => pattern.test(line))).length
}
