import { MAX_CANDIDATES, type Entrant } from '#contract/second-opinions'
import { explained } from '../../system/problem'
import { quote, type Findings } from '../findings'
import { vocabulary } from './markdown/inline'
import type { Task } from './model'
import type { Section } from './section'

const switchOf = vocabulary({
  on: ['yes', 'y', 'true', 'on', 'required', '是', '要', '开', '开启', '启用', '需要'],
  off: ['no', 'n', 'false', 'off', 'none', '否', '不', '关', '关闭', '无', '不需要'],
})
const NO_CHOICE = /^([-—–]*|default|默认)$/i

/** A task's `**Sealed tests**:` and `**Best of**:` lines. A value that cannot be read is a problem, since the user relies on it. */
export function secondOpinionsIn(
  { fields }: Section,
  task: string,
  findings: Findings,
): Pick<Task, 'sealedTests' | 'bestOf'> {
  const read: Pick<Task, 'sealedTests' | 'bestOf'> = {}
  const { sealedTests, bestOf } = fields
  if (sealedTests && !NO_CHOICE.test(plain(sealedTests.text))) {
    const choice = switchOf(plain(sealedTests.text).split(/[\s,(。.]/)[0] ?? '')
    if (choice) read.sealedTests = choice === 'on'
    else
      findings.problem(
        sealedTests.line,
        explained('plan.badSealed', { task, text: quote(sealedTests.text) }),
      )
  }
  if (bestOf && !NO_CHOICE.test(plain(bestOf.text)) && switchOf(bestOf.text) !== 'off') {
    const entrants = readEntrants(bestOf.text)
    const values = { task, text: quote(bestOf.text), most: MAX_CANDIDATES }
    if (!entrants) findings.problem(bestOf.line, explained('plan.badBestOf', values))
    else if (entrants.length > 1) read.bestOf = entrants
  }
  return read
}

/** Reads `3`, `claude:opus, codex` or `3 (claude:opus, codex)`. Undefined for anything else. */
function readEntrants(text: string): Entrant[] | undefined {
  const [, written, rest = ''] =
    /^(?:(\d+)(?![\w-])\s*(?:(?:agents?|candidates?)\b|个)?)?[\s:,]*(.*)$/is.exec(plain(text)) ?? []
  const names = rest
    .replace(/^\((.*)\)$/s, '$1')
    .split(/[,;、]/)
    .map((name) => name.trim())
    .filter(Boolean)
  const count = written === undefined ? names.length : Number(written)
  const isSound = names.every((name) => /^[\p{L}\p{N}][^\s:]*(\s*:\s*[^\s-]\S*)?$/u.test(name))
  const least = written === undefined ? 2 : Math.max(1, names.length)
  return isSound && count >= least && count <= MAX_CANDIDATES
    ? entrantsFrom(count, names)
    : undefined
}

/** Each name is `agent` or `agent:model`. The places that are left go to the task's own agent. */
export function entrantsFrom(count: number, names: string[]): Entrant[] {
  return Array.from({ length: count }, (_, index) => {
    const [agent = '', ...model] = (names[index] ?? '').split(':')
    return { agent: agent.trim() || null, model: model.join(':').trim() || null }
  })
}

function plain(text: string): string {
  return text
    .normalize('NFKC')
    .replace(/[`*"'“”]/g, '')
    .trim()
    .replace(/[.。]$/, '')
}
