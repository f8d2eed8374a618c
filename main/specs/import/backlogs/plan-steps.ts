import { boxOn } from '../../plan/markdown/boxes'
import { headingOn } from '../../plan/markdown/headings'
import type { Line } from '../../plan/markdown/lines'
import type { Criterion, WorkState } from './backlog'
import { checksIn, expectsSuccess, isCheck, joinScript } from './commands'
import { criterion, readCriteria, splitCriteria, withCommands } from './criteria'

const STEP = /^\s*(?:[-*] )?(?:\*\*|#{2,6} \**)((?:step|步骤)\s*\d.*)/i
const RUN = /^[\s*-]*(?:run|运行)\**[:：]\**\s*`([^`]+)`(.*)/i
const EXPECTED = /^[\s*-]*(?:expected|预期|期望)(.*)/i
const VERIFY = /^[\s*#-]*(?:verify|verification|validation|验证)\**(?:[:：]\**(.*)|\s*$)/i

export function textOf(lines: Line[]): string {
  return lines.map(({ raw }) => raw).join('\n')
}

/** The items of a task's section: its boxes or "Step N" lines, and its acceptance criteria, or else its title. */
export function readSteps(
  lines: Line[],
  title: string,
  state: WorkState,
): { criteria: Criterion[]; description: string } {
  const hasBoxes = lines.some(boxOn)
  const steps: Criterion[] = []
  const loose: string[] = []
  const kept = lines.map((line, index) => {
    const box = boxOn(line)
    const text = (hasBoxes ? box?.text : STEP.exec(line.content)?.[1])?.replaceAll('**', '')
    const unticked = box ? 'open' : state
    if (text) steps.push(criterion(text, box?.checked ? 'done' : unticked))
    const commands = steps.at(-1)?.commands ?? loose
    commands.push(...commandsAt(lines, index, steps.at(-1)?.text ?? ''))
    // The step stays in the description, as the caption of the code below it.
    return box && text ? `${box.indent}**${text}**` : line.raw
  })
  const description = kept.join('\n')
  const listed = hasBoxes ? [] : readCriteria(splitCriteria(description).criteria, state)
  return {
    criteria: withCommands([...steps, ...listed], criterion(title, state), loose),
    description,
  }
}

/** The checks that a line announces. A run that is expected to fail, as a new test's first one is, is none. */
function commandsAt(lines: Line[], index: number, step: string): string[] {
  const content = lines[index]?.content ?? ''
  const verify = VERIFY.exec(content)
  if (verify) return checksIn(verify[1]?.trim() || textOf(blockAfter(lines, index)))

  const [, command = '', remark = ''] = RUN.exec(content) ?? []
  if (isCheck(command)) {
    const isExplained = lines
      .slice(index + 1, index + 3)
      .some((line) => EXPECTED.test(line.content))
    return !isExplained && expectsSuccess(remark.trim() || step) ? [command] : []
  }
  const expected = EXPECTED.exec(content)?.[1]
  if (expected === undefined || !expectsSuccess(expected)) return []
  const above = lines.slice(Math.max(0, index - 20), index).filter(({ raw }) => raw.trim() !== '')
  const code = above.slice(above.findLastIndex(({ fenced }) => !fenced) + 1)
  const run =
    code.length > 0 ? joinScript(textOf(code)) : RUN.exec(above.at(-1)?.content ?? '')?.[1]
  return run !== undefined && isCheck(run) ? [run] : []
}

/** The list or code below a caption. */
function blockAfter(lines: Line[], index: number): Line[] {
  const below = lines.slice(index + 1, index + 40)
  const end = below.findIndex((line) => headingOn(line) ?? /^(?:\*\*|\p{L})/u.test(line.content))
  const block = end === -1 ? below : below.slice(0, end)
  return EXPECTED.test(below[end]?.content ?? '') ? [] : block
}
