import { explained } from '../../../system/problem'
import { quote, type Findings } from '../../findings'
import { idKey, withoutMarkup } from './inline'
import type { Line } from './lines'

export interface Heading {
  line: Line
  level: number
  text: string
}

/** A heading read as `Task: ID - name`. Whether it starts a task depends on the table. */
export interface TaskHeading extends Heading {
  id: string
  name: string
  /** It says "Task". */
  labelled: boolean
  /** Its id stands alone, or is set off from the name by more than a space. */
  setOff: boolean
}

const HEADING = /^\s{0,3}(#{1,6})(?!#)(.*)$/s
const TASK_LABEL = /^(?:task|任务|任務)(?:\s*[:：]\s*|\s+(?=\S*\d)|(?=\d))/i
const DECORATION = /^[\p{Extended_Pictographic}\s[【]+/u
const ID = /^[^\s:：|｜—–－()（）[\]【】,，、]+/
const SEPARATOR = /^[\]】]?\s*(?:[-—–－:：|｜·]+|$)/

export function headingOn(line: Line): Heading | null {
  const [, marks, rest] = HEADING.exec(line.content) ?? []
  if (marks === undefined || rest === undefined) return null
  // "#12 is fixed" is prose, whereas "###01-A" only lacks its space.
  if (marks.length === 1 && /^\S/.test(rest)) return null
  return { line, level: marks.length, text: rest.trim().replace(/\s#+$/, '').trim() }
}

export function asTaskHeading(heading: Heading, isKnown: (id: string) => boolean): TaskHeading {
  const bare = withoutDecoration(heading.text.replaceAll('**', ''))
  const label = isKnown(ID.exec(bare)?.[0] ?? '') ? '' : (TASK_LABEL.exec(bare)?.[0] ?? '')
  const text = withoutDecoration(bare.slice(label.length))
  const written = ID.exec(text)?.[0] ?? ''
  const rest = text.slice(written.length)
  const separator = SEPARATOR.exec(rest)?.[0]
  return {
    ...heading,
    id: isKnown(written) ? written : withoutMarkup(written).replace(/[.-]$/, ''),
    name: rest
      .slice(separator?.length ?? 0)
      .replace(/^[\]】、]/, '')
      .replace(/\\([\\*#<])/g, '$1')
      .trim(),
    labelled: label !== '',
    setOff: separator !== undefined,
  }
}

function withoutDecoration(text: string): string {
  return text.replaceAll('\ufe0f', '').replace(DECORATION, '')
}

/** Whether a heading looks like a task's, regardless of whether its id is in the table. */
export function looksLikeTask({ id, labelled, setOff }: TaskHeading): boolean {
  return labelled || (setOff && /^(\d{1,6}[-_]\p{L}|T-?\d+$)/iu.test(id))
}

/** The heading at which each task's section starts, by the key of its id. */
export function chooseTaskHeadings(
  headings: TaskHeading[],
  isKnown: (id: string) => boolean,
  findings: Findings,
): Map<string, TaskHeading> {
  const chosen = new Map<string, TaskHeading>()
  for (const heading of headings.filter(({ id }) => isKnown(id))) {
    const earlier = chosen.get(idKey(heading.id))
    if (!earlier || certainty(heading) > certainty(earlier)) {
      chosen.set(idKey(heading.id), heading)
    } else if (certainty(heading) > 0 && heading.level === earlier.level) {
      findings.problem(
        heading.line.number,
        explained('plan.secondSection', { task: quote(heading.id), line: earlier.line.number }),
      )
    }
  }
  return chosen
}

/** With ids such as `1`, "1. Overview" must lose to "1 - Set up". */
function certainty({ labelled, setOff }: TaskHeading): number {
  return labelled || setOff ? 1 : 0
}
