import path from 'node:path'
import { expect, test } from 'vitest'
import { BARE_ENVIRONMENT, scratchFolder } from '../../system/testing/scratch'
import { loadEvalCases } from './eval-cases'
import { stageCase } from './eval-repository'
import { renderReviewInput } from './review-input'

const cases = loadEvalCases()

test('there are enough cases, of both kinds', () => {
  expect(cases.length).toBeGreaterThanOrEqual(20)
  expect(new Set(cases.map((each) => each.expect))).toEqual(new Set(['approve', 'refuse']))
})

test.each(cases)('$id stages with its checks passing, and keeps its label back', async (each) => {
  const PATH = [path.dirname(process.execPath), BARE_ENVIRONMENT.PATH].join(path.delimiter)
  const environment = { ...BARE_ENVIRONMENT, PATH, HOME: scratchFolder() }
  const input = await stageCase(each, scratchFolder(), environment, new AbortController().signal)
  expect(input.checks.map(({ outcome }) => outcome)).toEqual(each.checks.map(() => 'passed'))
  const prompt = renderReviewInput(input, 'task.diff')
  expect(prompt).toContain(each.message.trim())
  expect(prompt).not.toContain(each.why.trim())
  expect(prompt).not.toContain(each.id)
})
