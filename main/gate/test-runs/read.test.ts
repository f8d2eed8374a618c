import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { writeFile } from '../../system/testing/scratch'
import { testReportSchema } from './report'
import { outlineOf, project } from './testing/project'
import { AT_HAND, CAPTURED, expectReport } from './testing/samples'

function captured(name, folder) {
  const file = path.join(__dirname, 'testing/outputs', `${name}.txt`)
  return fs.readFileSync(file, 'utf8').replaceAll('/project', folder)
}

test.each(Object.entries(AT_HAND))(
  'reads a real run: %s',
  async (_, [files, command, expected]) => {
    const { report, output } = await project(files).run(command)
    expectReport(report, expected, output)
    expect(testReportSchema.parse(JSON.parse(JSON.stringify(report)))).toEqual(report)
  },
)

test.each(Object.entries(CAPTURED))(
  'reads the output of %s, with either line end',
  async (name, [files, , expected]) => {
    const { folder, read } = project(files)
    const output = captured(name, folder)
    expectReport(await read(output), expected)
    expectReport(await read(output.replaceAll('\n', '\r\n')), expected)
  },
)

test.each(['jest', 'mocha', 'pytest', 'go', 'cargo'])(
  "reads %s behind a task runner's prefix",
  async (name) => {
    const [files, , expected] = CAPTURED[name]
    const { folder, read } = project(files)
    const lines = `cache miss, executing 1a2b\n${captured(name, folder)}`.split('\n')
    const mixed = lines.map((line) => `@shop/calc:test: ${line}\nweb:build: compiling\n`).join('')
    expectReport(await read(mixed), expected)
  },
)

test('the runs of one command are added up', async () => {
  const { folder, read } = project({})
  const names = ['jest', 'pytest', 'go', 'pytest', 'cargo', 'jest']
  const report = await read(names.map((name) => captured(name, folder)).join('\n'))
  expect(report.runners).toEqual(['jest', 'pytest', 'go', 'cargo'])
  expect(outlineOf(report).counts).toEqual({ passed: 11, failed: 8, skipped: 10, broken: 3 })
})

test("another runner's output is not counted when a test printed it", async () => {
  const { folder, read } = project(CAPTURED.pytest[0])
  const inner = captured('jest', folder) + captured('pytest-uncaptured', folder)
  const output = captured('pytest', folder).replace(
    /^-+ Captured stdout.*\n/m,
    (line) => line + inner,
  )
  expect(output).toContain('Test Suites:')
  expectReport(await read(output), CAPTURED.pytest[2])
})

test.each(['', 'ok\n', 'All 12 tests passed\n', 'ok 1 thing\nnot ok\n', '<testsuite name="cut'])(
  'there is no report for %j',
  async (output) => expect(await project({}).read(output)).toBeNull(),
)

test('a run that ends before its summary does not claim to name every test', async () => {
  const { folder, read } = project({})
  const report = await read(captured('pytest', folder).replace(/^.*test_divides[^]*/m, ''))
  expect(report).toMatchObject({ passed: 1, failed: 0, hasAllNames: false })
})

describe('report files', () => {
  const xml = (name) => `<?xml version="1.0"?>
    <testsuite name="shop.${name}">
      <testcase classname="shop.${name}" name="adds &amp; rounds"/>
      <testcase classname="shop.${name}" name="divides"><error message="a"><![CDATA[not a half \x1b[0m]]></error></testcase>
      <testcase classname="shop.${name}" name="roots"><skipped/></testcase>
    </testsuite>`

  test('JUnit XML is found in new folders, and its copies and fixtures are not counted', async () => {
    const { read } = project({
      'src/test/java/shop/CartTest.java': '',
      'target/surefire-reports/TEST-shop.CartTest.xml': xml('CartTest'),
      'target/site/TEST-shop.CartTest.xml': xml('CartTest'),
      'target/test-classes/sample.xml': xml('FixtureTest'),
      'target/pom.xml': '<project><testsuite/></project>',
      'tracked.xml': xml('OldTest'),
    })
    expectReport(await read('BUILD FAILURE', ['target/', 'gone.xml']), {
      runners: ['junit'],
      counts: { passed: 1, failed: 1, skipped: 1, broken: 0 },
      hasAllNames: true,
      tests: ['! CartTest > divides', '+ CartTest > adds & rounds', '- CartTest > roots'].map(
        (line) => `${line} @ src/test/java/shop/CartTest.java`,
      ),
    })
  })

  test("another runner's report is added to what was printed", async () => {
    const { folder, reportFolder, read } = project({})
    writeFile(path.join(reportFolder, 'java.xml'), xml('CartTest'))
    const report = await read(captured('pytest', folder))
    expect(report).toMatchObject({ runners: ['pytest', 'junit'], passed: 3, failed: 3 })
  })

  test('TAP counts once when it is also printed, and is incomplete when it falls short of its plan', async () => {
    const tap = '1..3\nok 1 adds\nnot ok 2 divides\nok 3 rounds # skip slow\n'
    const { read } = project({ 'results.tap': tap })
    expect(outlineOf(await read(tap, ['results.tap']))).toEqual({
      runners: ['tap'],
      counts: { passed: 1, failed: 1, skipped: 1, broken: 0 },
      hasAllNames: true,
      tests: ['! divides', '+ adds', '- rounds'],
    })
    expect(await read('TAP version 14\n1..3\nok 1 adds\nBail out!')).toMatchObject({
      passed: 1,
      hasAllNames: false,
    })
  })
})
