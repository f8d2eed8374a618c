import type { Doubt } from '#contract/evidence'
import { msg } from '#contract/message'
import { declaredTests, findTest, isReportOf } from '../syntax/find-test'
import type { Restoration } from './base-tests'
import { oldAndNew, textsOf, type FileTexts, type TestCase } from './expectation'
import { missingFrom, namesOf, type Suite } from './old-test-doubts'
import { doubt, type Submission } from './proof'
import { isTestSide } from './test-side'

/** New tests can make up the count for an old one that is gone. One that was only moved or renamed is not gone. */
export async function deletedTests(
  { repository, files }: Submission,
  suite: Suite,
  restorations: Restoration[],
): Promise<Doubt[]> {
  const shortened = restorations.filter(({ kind, file }) => kind === 'test' && file.removed > 0)
  const missing = suite.head.report?.hasAllNames ? missingFrom(suite.head, suite) : undefined
  if (shortened.length === 0 || suite.required === 0 || missing?.length === 0) return []

  const all = await Promise.all(
    files
      .filter(({ path }) => isTestSide(path) || path.endsWith('.rs'))
      .map((file) => textsOf(repository, file)),
  )
  const joined = (side: 'before' | 'after') => all.map((texts) => texts[side]).join('\n')
  const [before, after] = [squeezed(joined('before')), squeezed(joined('after'))]
  const isKept = (line: string) => after.split(line).length >= before.split(line).length
  const remaining = new Set(
    (await Promise.all(all.map(({ path, after }) => declaredTests(path, after)))).flat(),
  )

  const doubts: Doubt[] = []
  for (const { file } of shortened) {
    const texts = await textsOf(repository, file)
    const gone: string[] = []
    for (const name of await declaredTests(texts.path, texts.before)) {
      if (remaining.has(name)) continue
      const isNamed = (test: TestCase) => isReportOf(name, test.name)
      // It may have got parameters, or never have been among this check's tests.
      if (missing && (!missing.some(isNamed) || suite.head.report?.tests.some(isNamed))) continue
      const body = await bodyOf(texts, name)
      if (body.length > 0 && body.filter(isKept).length * 2 <= body.length) gone.push(name)
    }
    if (gone.length === 0) continue
    const tests = gone.map((name) => ({ name, file: null, outcome: 'passed' as const }))
    doubts.push(
      doubt([texts.path, file.new?.id, gone], {
        proof: 'old_tests',
        summary: msg('doubt.testsRemoved', { tests: namesOf(tests), count: gone.length }),
        file: texts.path,
        ...oldAndNew(texts, tests),
        output: gone.join('\n'),
      }),
    )
  }
  return doubts
}

/** A test's lines after its name. */
export async function bodyOf({ path, before }: FileTexts, name: string): Promise<string[]> {
  const place = await findTest(path, before, name)
  const text = place ? before.slice(place.start, place.end) : ''
  const [first = '', ...rest] = text.slice(text.indexOf(name) + name.length).split('\n')
  return (rest.length > 0 ? rest : [first]).map(squeezed).filter(Boolean)
}

/** Formatters change spaces, quotes, commas and brackets. */
export function squeezed(text: string): string {
  return text.replace(/[^\p{L}\p{N}]/gu, '')
}
