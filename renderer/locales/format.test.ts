import i18next from 'i18next'
import { expect, it } from 'vitest'
import { formatReason, formatScore } from './format'
import './i18n'

it('never rounds a score up to the threshold', () => {
  expect([79.99, 80, 100 * 0.57, 200 / 3].map(formatScore)).toEqual(['79.9', '80', '57', '66.6'])
})

it('words a reason in the language, and leaves what an agent said alone', async () => {
  const question = 'Is {{task}} or $t(common.now) right? Try again.'
  const asks = { code: 'question', text: `Asks: ${question}`, values: { question } }
  const why = '`npm test` exited with 1; scored 50 of the 80 needed'
  const failed = { code: 'gate_failed', text: '', values: { round: 2, why } }

  expect(formatReason(asks)).toBe(asks.text)
  await i18next.changeLanguage('zh-CN')
  expect(formatReason(asks)).toBe(`提问：${question}`)
  expect(formatReason(failed)).toBe('第 2 轮未达标：`npm test` 的退出码为 1；得分 50，需要 80')
  await i18next.changeLanguage('en')
})
