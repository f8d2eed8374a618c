import fs from 'node:fs'
import path from 'node:path'
import ts from 'typescript'
import { expect, test } from 'vitest'
import { reasonCodeSchema } from '#contract/reason'
import { en } from '../en'
import { zh } from '.'
import { phrasebook, sentences } from './engine'

const ENGINE = path.resolve(import.meta.dirname, '../../../main')
/** These speak to a terminal or to a model, and never to the window. */
const NOT_SHOWN = /^demo|^hosts.(cli|mcp)|^apply.lead|supervisor.eval|engine-board/

function flatten(words, prefix = ''): [string, string][] {
  return Object.entries(words).flatMap(([key, value]) =>
    typeof value === 'string' ? [[prefix + key, value]] : flatten(value, `${prefix}${key}.`),
  )
}

const gapsIn = (text: string) => [...new Set(text.match(/\{\{.+?\}\}|\{\d+\}/g))].sort()

function textOf(node: ts.Node): string | undefined {
  if (ts.isStringLiteralLike(node)) return node.text
  if (!ts.isTemplateExpression(node)) return undefined
  const rest = node.templateSpans.map(({ literal }, index) => `{${index}}${literal.text}`)
  return node.head.text + rest.join('')
}

function isProblemText({ parent }: ts.Node): boolean {
  if (ts.isConditionalExpression(parent)) return isProblemText(parent)
  if (ts.isCallExpression(parent))
    return /^(refusal|findings\.\w+)$/.test(parent.expression.getText())
  const isNamed = ts.isPropertyAssignment(parent) || ts.isVariableDeclaration(parent)
  return isNamed && /^(message|remedy)$/.test(parent.name.getText())
}

function readEngine() {
  const texts = new Set<string>()
  const problems = new Set<string>()
  for (const file of fs.readdirSync(ENGINE, { recursive: true, encoding: 'utf8' })) {
    if (!file.endsWith('.ts') || /\.test\.|testing/.test(file)) continue
    const visit = (node: ts.Node) => {
      const text = textOf(node) ?? ''
      const isSentence = /[a-z] .*[.?]$/.test(text) && !text.includes('\n')
      texts.add(text)
      if (isSentence && !NOT_SHOWN.test(file) && isProblemText(node)) problems.add(text)
      ts.forEachChild(node, visit)
    }
    const source = fs.readFileSync(path.join(ENGINE, file), 'utf8')
    visit(ts.createSourceFile(file, source, ts.ScriptTarget.Latest, true))
  }
  return { texts, problems }
}

test('every text of the window has its Chinese, with the same values', () => {
  // Chinese has one plural form.
  const english = flatten(en).filter(([key]) => !key.endsWith('_one'))
  const { reason, ...rest } = zh
  const shapeOf = (entries) => Object.fromEntries(entries.map(([key, text]) => [key, gapsIn(text)]))
  expect(shapeOf(flatten(rest))).toEqual(shapeOf(english))
  expect(Object.keys(reason).sort()).toEqual(reasonCodeSchema.options.toSorted())
})

test("every problem of the engine's has its Chinese, and none is left over", () => {
  const { texts, problems } = readEngine()
  expect([...problems].filter((text) => !(text in sentences))).toEqual([])
  expect(Object.keys(sentences).filter((text) => !texts.has(text))).toEqual([])
  const entries = Object.entries(sentences)
  expect(entries.filter(([from, to]) => String(gapsIn(from)) !== String(gapsIn(to)))).toEqual([])
})

test.each([
  ['01-A depends on 02-B, which is not merged.', '01-A 依赖的 02-B 尚未合并。'],
  [
    'tasks.md:3: The disk is full. Free some space. No work is lost.',
    'tasks.md:3: 磁盘已满。请腾出一些空间。工作不会丢失。',
  ],
  ['01-A is under way. Stop it first.', '01-A 正在进行。请先停止它。'],
  ['fatal: something that Git said', 'fatal: something that Git said'],
  ['There is no change "$& {1}".', '没有变更 "$& {1}"。'],
  ['The phase "Code quality" is pending.', '阶段“Code quality”尚未开始。'],
  ['Removes 2 tests from my tests', '从 my tests 中移除了 2 个测试'],
  ['`a` timed out after 1 min 5 s', '`a` 在 1 分 5 秒后超时'],
  [
    'The remote could not be reached: fatal: no such host. Is it up?',
    '无法连接远程仓库：fatal: no such host. Is it up?',
  ],
])('%s', (english, chinese) => {
  expect(phrasebook.translate(english)).toBe(chinese)
})
