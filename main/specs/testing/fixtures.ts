import fs from 'node:fs'
import path from 'node:path'
import { ProblemError } from '../../system/problem'
import { english } from '../../system/testing/english'
import { scratchFolder, writeFile } from '../../system/testing/scratch'

/** An empty project that is removed when the test ends. */
export function scratchProject() {
  const root = path.join(scratchFolder(), 'my 项目')
  fs.mkdirSync(root)
  const at = (file) => path.resolve(root, file)
  return {
    root,
    at,
    read: (file) => fs.readFileSync(at(file), 'utf8'),
    bytes: (file) => fs.readFileSync(at(file)),
    write(file, content) {
      writeFile(at(file), content)
      return at(file)
    },
  }
}

/** The problems that an action throws, in English. It fails the test if it throws none. */
export function problemsFrom(action) {
  try {
    action()
  } catch (error) {
    if (error instanceof ProblemError) return english(error.problems)
    throw error
  }
  throw new Error('Expected a problem, but there was none.')
}

/** Rows are `[wave, id, dependencies?, status?]`. The first is on line 3, and each gets a section. */
export function planOf(rows) {
  return [
    '| Wave | Task-ID | Status | Dependencies |',
    '|---|---|---|---|',
    ...rows.map(
      ([wave, id, needs = '-', status = 'pending']) => `| ${wave} | ${id} | ${status} | ${needs} |`,
    ),
    '',
    ...rows.map(([, id]) => `### ${id} - Work\n\n- [ ] Do it\n`),
  ].join('\n')
}

/** A plan of one task, 01-A, whose section starts on line 6. */
export function planWithSection(body) {
  return `| Wave | Task-ID |\n|---|---|\n| 0 | 01-A |\n\n### 01-A - Work\n${body}`
}
