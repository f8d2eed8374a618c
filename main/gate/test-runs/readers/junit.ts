import sax from 'sax'
import { countsOf, SEPARATOR, type Reader, type Run, type TestCase } from '../run'
import { withoutParents } from './go'
import { isTestFileName } from './test-tree'

interface Element {
  name: string
  attributes: Record<string, string | undefined>
  children: Element[]
  text: string
}

const ROOT = /^testsuites?$/
const CLASS_FILES = ['.py', '.java', '.kt', '.scala', '.groovy', '.cs', '.php']

/** Undefined unless the text is a whole JUnit report. */
export function parseJunit(xml: string, checkout: string): Run | undefined {
  const root = parseXml(xml)
  if (!root || !ROOT.test(root.name)) return undefined
  const tests: TestCase[] = []
  let broken = 0

  const visit = (suite: Element, suites: string[]) => {
    const own: TestCase[] = []
    for (const child of suite.children) {
      if (child.name === 'testsuite') visit(child, [...suites, child.attributes.name ?? ''])
      if (child.name !== 'testcase') continue
      const test = testOf(child, suite, suites)
      if (!standsForFile(child, checkout)) own.push(test)
      else if (test.outcome === 'failed') broken++
    }
    for (const test of own.some(({ goPackage }) => goPackage) ? withoutParents(own) : own)
      tests.push(test)
  }
  visit(root, [])
  return { runner: 'junit', ...countsOf(tests), broken, tests }
}

/** A report that a runner printed, for want of a file to write it to. */
export const readPrintedJunit: Reader = (lines, checkout) => {
  const runs: ReturnType<Reader> = []
  let open: { start: number; closing: string } | undefined
  for (const [index, line] of lines.entries()) {
    const root = /^<(testsuites?)[ >]/.exec(line)?.[1]
    if (root) open ??= { start: index, closing: `</${root}>` }
    if (line !== open?.closing) continue
    const run = parseJunit(lines.slice(open.start, index + 1).join('\n'), checkout)
    if (run) runs.push({ ...run, span: [open.start, index] })
    open = undefined
  }
  return runs
}

/** How runners report a file or a package that has no tests, or did not load. */
function standsForFile({ attributes, children }: Element, checkout: string): boolean {
  const { name = '', classname = '' } = attributes
  return (
    children.some((child) =>
      /^collection (failure|skipped)$/.test(child.attributes.message ?? ''),
    ) ||
    (name === 'TestMain' && classname === '') ||
    /^\[(build|setup) failed\]$/.test(name) ||
    ([name, 'test'].includes(classname) && isTestFileName(name, checkout))
  )
}

function testOf(testCase: Element, suite: Element, suites: string[]): TestCase {
  const { name = '', classname = '', file = suite.attributes.file } = testCase.attributes
  const failure = testCase.children.find((child) => /^(failure|error)$/.test(child.name))
  const isSkipped = testCase.children.some((child) => child.name === 'skipped')
  const result = {
    outcome: isSkipped ? 'skipped' : failure ? 'failed' : 'passed',
    message: failure && (failure.text.trim() || failure.attributes.message),
  } as const
  const named = (outer: string[], files: string[] = []) => ({
    ...result,
    name: [...outer, name.trim()].join(SEPARATOR),
    files: file ? [file, ...files] : files,
  })

  // Each runner has its own use for `classname`. Node's is always the same word.
  if (classname === 'test') return named(suites)
  if (/\.([cm]?[jt]sx?|rb|rs|bats)$/.test(classname)) return named([], [classname])
  if (/^(Test|Example|Fuzz)/.test(name) && /^[a-z][\w./-]*$/.test(classname))
    return { ...named([]), goPackage: classname }
  if (classname === '' || name.startsWith(classname)) return named([])
  if (!/^[\w$]+(\.[\w$]+)+$|^test_\w+$/.test(classname)) return named([classname])

  const parts = classname.split('.')
  const firstClass = parts.findIndex((part) => /^[A-Z]/.test(part))
  const classes = firstClass === -1 ? [] : parts.splice(firstClass)
  const outermost = [...parts, classes[0]?.replace(/\$.*/, '')].join('/')
  return named(
    classes,
    CLASS_FILES.map((ending) => (ending === '.py' ? parts.join('/') : outermost) + ending),
  )
}

/** Runners copy control characters into their reports, so an error does not end the parse. */
function parseXml(xml: string): Element | undefined {
  const parser = sax.parser(true)
  const open: Element[] = []
  let root: Element | undefined
  parser.onerror = () => parser.resume()
  parser.onopentag = ({ name, attributes }) => {
    const element = {
      name,
      attributes: attributes as Record<string, string>,
      children: [],
      text: '',
    }
    open.at(-1)?.children.push(element)
    open.push(element)
  }
  parser.ontext = parser.oncdata = (text) => {
    const element = open.at(-1)
    if (element && /^(failure|error)$/.test(element.name)) element.text += text
  }
  parser.onclosetag = () => {
    const closed = open.pop()
    if (open.length === 0) root ??= closed
  }
  parser.write(xml)
  return root
}
