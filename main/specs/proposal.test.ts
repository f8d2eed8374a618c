import { expect, test } from 'vitest'
import { proposalReasons } from './proposal'

test.each([
  [
    '# A\n\n## Why\n\nBecause.\n\n### More\n\nAnd so.\n\n## Impact\n\nNo.',
    'Because.\n\n### More\n\nAnd so.',
  ],
  ['# A\r\n\r\n## 1. **Motivation**\r\nBecause.\r\n## Scope\r\nNo.', 'Because.'],
  ['# 标签\n\n## 背景\n\n笔记难找。\n\n<!-- 提示 -->\n\n## 影响\n\n无', '笔记难找。'],
  ['---\nowner: me\n---\n# A\n\nBecause.\n\n## Design\n\nNo.', 'Because.'],
  ['# A\n\n## Why\n\n<!-- The problem,\nand who has it. -->\n\n## Impact\n\nNo.', ''],
])('the reasons of %j', (proposal, reasons) => {
  expect(proposalReasons(proposal)).toBe(reasons)
})
