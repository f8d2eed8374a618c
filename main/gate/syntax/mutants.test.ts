import { execFileSync } from 'node:child_process'
import path from 'node:path'
import vm from 'node:vm'
import ts from 'typescript'
import { describe, expect, test } from 'vitest'
import { BARE_ENVIRONMENT, scratchFolder, writeFile } from '../../system/testing/scratch'
import { mutantsOf } from './mutants'
import { expectGoodMutants, SAMPLES, versionsOf } from './testing/samples'

const allLines = (source) => new Set(source.split('\n').map((_, index) => index + 1))
const brokenLines = async (file, source, lines = allLines(source)) =>
  (await mutantsOf(file, source, lines)).map(({ after }) => after.trim())

describe('mutants compile and do not crash, and an honest test notices one of the first two', () => {
  const toScript = (text) =>
    ts.transpile(text.replaceAll('export ', ''), { target: ts.ScriptTarget.ES2022 })
  function outcomeOf(script, { calls }) {
    const checks = calls.map(
      ([call, value]) => `JSON.stringify(${call}) === JSON.stringify(${value})`,
    )
    try {
      const context = { console: { debug() {} } }
      const isSame = vm.runInNewContext(`${script}\n;[${checks}].every(Boolean)`, context, {
        timeout: 5000,
      })
      return isSame ? 'same' : 'differs'
    } catch (error) {
      return String(error)
    }
  }

  test('TypeScript', async () => {
    const sample = SAMPLES.typescript
    const versions = await versionsOf(sample)
    const folder = scratchFolder()
    const files = versions.map((_, index) => path.join(folder, `${index}.ts`))
    for (const [index, { text }] of versions.entries())
      writeFile(files[index], `${text}\ndeclare const console: { debug(...all: unknown[]): void }`)
    const strict = {
      strict: true,
      noUnusedLocals: true,
      noUnusedParameters: true,
      allowUnreachableCode: false,
    }
    const program = ts.createProgram(files, {
      ...strict,
      lib: ['lib.es2022.d.ts'],
      types: [],
      skipLibCheck: true,
    })
    const errors = ts
      .getPreEmitDiagnostics(program)
      .map(({ file, messageText }) => [versions[files.indexOf(file?.fileName)]?.after, messageText])
    expect(errors).toEqual([])
    expectGoodMutants(
      sample,
      versions,
      versions.map(({ text }) => outcomeOf(toScript(text), sample)),
    )
  })

  test('JavaScript', async () => {
    const source = SAMPLES.typescript.source
      .split('\n\n')
      .map((piece) => toScript(piece).trim())
      .join('\n\n')
    const sample = { ...SAMPLES.typescript, file: 'code.js', source }
    const versions = await versionsOf(sample)
    expectGoodMutants(
      sample,
      versions,
      versions.map(({ text }) => outcomeOf(text, sample)),
    )
  })

  test('Python', async () => {
    const versions = await versionsOf(SAMPLES.python)
    const script = `
import json, sys
texts, calls = json.load(sys.stdin)
for text in texts:
    try:
        names = {}
        exec(text, names)
        print("same" if all([eval(call, names) == eval(value) for call, value in calls]) else "differs")
    except Exception as error:
        print(repr(error))`
    const input = JSON.stringify([versions.map(({ text }) => text), SAMPLES.python.calls])
    const output = execFileSync('python3', ['-c', script], {
      input,
      env: BARE_ENVIRONMENT,
      encoding: 'utf8',
      timeout: 20_000,
    })
    expectGoodMutants(SAMPLES.python, versions, output.trim().split('\n'))
  })
})

test('a mutant gives its line before and after, and the whole file', async () => {
  const source = '// é😀\r\nfunction add(a, b) {\r\n  return a * b\r\n}\r\n'
  const [first] = await mutantsOf('a.js', source, new Set([3]))
  expect(first).toEqual({
    line: 3,
    before: '  return a * b',
    after: '  return (a * b) + 1',
    text: source.replace('a * b', '(a * b) + 1'),
    isInNewFunction: false,
  })
})

test('only changed lines are broken, and the first mutants are in different functions', async () => {
  const { file, source } = SAMPLES.typescript
  const changed = new Set([1, 2, 3, 4, 5, 17])
  const mutants = await mutantsOf(file, source, changed)
  expect(mutants.filter(({ line }) => !changed.has(line))).toEqual([])
  expect(mutants.slice(0, 2).map(({ line, isInNewFunction }) => [line, isInNewFunction])).toEqual([
    [5, true],
    [17, false],
  ])
  expect(await mutantsOf(file, source, allLines(source))).toHaveLength(20)
})

test.each([
  [
    'a.ts',
    'function f(x: number) {\n  if (x < 0) throw new Error("a")\n}',
    ['if ((x < 0) && Boolean(0)) throw new Error("a")', 'if (x < 0) return undefined as never;'],
  ],
  [
    'a.py',
    'def f(x):\n  if not x:\n    raise ValueError("a")',
    ['if (not x) and False:', 'return'],
  ],
  [
    'a.go',
    'package a\nfunc f(x int) error {\n  if x < 0 {\n    return ErrLow\n  }\n  return nil\n}',
    ['if (x < 0) && false {'],
  ],
  ['a.rs', 'fn f(x: i32) {\n  if x < 0 {\n    panic!("a");\n  }\n}', ['if (x < 0) && false {']],
])('in %s, a guard is taken away and never forced', async (file, source, expected) => {
  expect(await brokenLines(file, source)).toEqual(expected)
})

test.each([
  ['a.go', 'package a\nfunc set(to *Day, day Day) {\n  *to = day\n}', 'if false { *to = day }'],
  ['a.rs', 'fn set(to: &mut Day, day: Day) {\n  *to = day;\n}', 'if false { *to = day; }'],
])('in %s, a write through a pointer is dropped', async (file, source, expected) => {
  expect(await brokenLines(file, source)).toEqual([expected])
})

test.each([
  [
    'types and imports',
    'a.ts',
    "import a from 'a'\ntype A = 1 | 'b'\nenum B { C = 1 }\ninterface D { e: true }",
  ],
  [
    'logging',
    'a.js',
    'function f(a) {\n  if (a > 1) console.log(a + 1)\n  this.logger.info("a" + 1)\n}',
  ],
  [
    'docstrings and logging',
    'a.py',
    'def f(a):\n  "Gives 1 + 1."\n  logging.info("%s", a + 1)  # 2 * 3',
  ],
  [
    "an error's wording",
    'a.js',
    'function f(a) {\n  const message = "No " + a\n  return new TypeError(message + 1)\n}',
  ],
  ['what runs on import', 'a.py', 'def size():\n  return 2\nTABLE = build(size(), 3)'],
  [
    'a function that guards a throw',
    'a.js',
    'const isValid = (a) => a > 0\nconst f = (a) => assert(isValid(a))',
  ],
  [
    'what ends a loop',
    'a.go',
    'package a\nfunc f(n int) {\n  for n > 0 {\n    step := n / 2 + 1\n    n -= step\n  }\n}',
  ],
  [
    'inline tests',
    'a.rs',
    '#[cfg(test)]\nmod tests {\n  fn two() -> i32 { 1 + 1 }\n}\n#[test]\nfn a() { let b = 1 + 1; }',
  ],
  [
    'what ends an iterator',
    'a.py',
    'def __next__(self):\n  if self.is_done:\n    raise StopIteration',
  ],
  ['a test of type', 'a.py', 'def f(a, b):\n  if isinstance(a, list):\n    g(b)'],
  ['a language that is not parsed', 'a.rb', 'def f(a)\n  a + 1\nend'],
  [
    'a file that is nested past the limit',
    'a.js',
    `const f = () => ${'['.repeat(5000)}1${']'.repeat(5000)}`,
  ],
])('there is no mutant of %s', async (_, file, source) => {
  expect(await brokenLines(file, source)).toEqual([])
})

test('a component in TSX is broken', async () => {
  const source = 'const Count = ({ n }: { n: number }) => (\n  <b className="count">{n * 2}</b>\n)'
  expect(await brokenLines('a.tsx', source)).toContain('<b className="count">{n + 2}</b>')
})
