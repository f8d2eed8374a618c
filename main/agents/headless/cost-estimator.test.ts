import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder } from '../../system/testing/scratch'
import { codex } from '../codex/codex'
import { gemini } from '../gemini/gemini'
import { tokenUsage } from './cli'
import { CostEstimator } from './cost-estimator'
import { priced } from './prices'

function estimating(cli) {
  const HOME = scratchFolder()
  const spent = []
  const launch = { environment: { HOME }, profile: { model: null }, onUsage: (u) => spent.push(u) }
  return { HOME, spent, estimator: new CostEstimator(cli.cost, launch) }
}

test('a response counts once, at the prices of its model, and the rest as the turn ends', () => {
  const { HOME, spent, estimator } = estimating(gemini)
  const response = (id, timestamp = new Date().toISOString()) => {
    const tokens = { input: 100_000, cached: 0, output: 600, thoughts: 400 }
    return `${JSON.stringify({ id, timestamp, model: 'gemini-2.5-pro', tokens })}\n`
  }
  const file = path.join(HOME, '.gemini/tmp/a/chats/session-1-12345678.jsonl')
  fs.mkdirSync(path.dirname(file), { recursive: true })
  fs.writeFileSync(file, response('old', '2020-01-01T00:00:00Z') + response('a') + response('a'))

  estimator.read('12345678-abcd')
  expect(spent).toMatchObject([{ outputTokens: 1000, costUsd: expect.closeTo(0.135, 5) }])

  estimator.report({ usage: tokenUsage(100_050, 0, 600) })
  estimator.endTurn('12345678-abcd')
  expect(spent.slice(1)).toMatchObject([{ inputTokens: 50, outputTokens: 0 }])
})

test.each([codex, gemini])('$name costs something with no transcript and no known model', (cli) => {
  const { spent, estimator } = estimating(cli)
  estimator.report({ usage: tokenUsage(1000, 0, 100) })
  estimator.endTurn('abc')
  expect(spent[0].costUsd).toBeGreaterThan(0)
})

test('cached tokens are cheaper, and odd counts cost nothing extra', () => {
  const cost = (input, cached) => priced(tokenUsage(input, cached, 0), ['odd', 'gpt-5']).costUsd
  expect(cost(1000, 900)).toBeLessThan(cost(1000, 0))
  expect(cost(10, 1000)).toBeGreaterThanOrEqual(0)
})
