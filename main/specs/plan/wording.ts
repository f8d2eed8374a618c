import { createHash } from 'node:crypto'
import { announcedTests } from './changed-tests'
import { sectionOf } from './editing/description'
import type { Item, Task } from './model'
import { isFieldLine } from './section'
import { findVerify } from './verify'

const RULE = /^[\s*_-]*$/

/** Differs when a task's name or description says something else. Its items, fields and layout do not count. */
export function wordingDigest(task: Task): string {
  const { outsideLog, itemLines, wrappedLines } = sectionOf(task)
  const ofItems = new Set([...itemLines, ...wrappedLines.flat()])
  const prose = outsideLog
    .filter((line) => !ofItems.has(line) && !isFieldLine(line))
    .map(({ raw }) => raw)
    .filter((text) => !RULE.test(text) && announcedTests(text).length === 0)
  return digestOf([task.name, ...prose].join(''))
}

/** The same for an item. Its `verify:` command does not count, since the gate runs that as it is now. */
export function itemDigest({ text, wrapped = '' }: Item): string {
  const whole = `${text} ${wrapped}`
  return digestOf(findVerify(whole)?.claim ?? whole)
}

function digestOf(text: string): string {
  return createHash('sha256').update(text.replace(/\s/g, '')).digest('hex').slice(0, 12)
}
