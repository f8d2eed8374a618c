import { z } from 'zod'
import { sections, stateOf, type Backlog, type Issue, type SourceFile } from './backlog'
import { readCriteria, splitCriteria } from './criteria'
import { idSchema, readJson, textSchema, validate } from './records'

/** The other kinds of link only relate two issues. */
const BLOCKING = ['blocks', 'conditional-blocks', 'waits-for']
/** Beads also keeps its agents' mail and bookkeeping as issues. */
const NOT_WORK = ['message', 'event', 'agent', 'role', 'rig', 'convoy', 'merge-request']

const recordSchema = z.object({ _type: z.string().default('issue') })
const beadSchema = z.object({
  id: idSchema,
  title: z.string(),
  description: textSchema,
  design: textSchema,
  acceptance_criteria: textSchema,
  notes: textSchema,
  status: z.string().nullish(),
  priority: z.union([z.number(), z.string().regex(/^\d+$/).transform(Number)]).catch(2),
  issue_type: z.string().nullish(),
  defer_until: z.string().nullish(),
  ephemeral: z.boolean().nullish(),
  is_template: z.boolean().nullish(),
  dependencies: z
    .array(z.object({ depends_on_id: idSchema, type: z.string().default('blocks') }))
    .nullish(),
  comments: z.array(z.object({ text: textSchema })).nullish(),
})
type Bead = z.output<typeof beadSchema>

/** One issue on each line, or all of them in one JSON list. */
export function readBeads(file: SourceFile): Backlog {
  const beads = recordsOf(file).flatMap(({ json, line }) => {
    const where = { file: file.path, line }
    const isIssue = validate(recordSchema, json, where)._type === 'issue'
    return isIssue ? validate(beadSchema, json, where) : []
  })
  // A merge can leave two lines for one issue, and the later one is the newer.
  const latest = [...new Map(beads.map((bead) => [bead.id, bead])).values()]
  const work = latest
    .filter(isWork)
    .sort((a, b) => a.priority - b.priority || compareIds(a.id, b.id))
  const [prefix] = work
    .map(({ id }) => id.replace(/-[^-]*$/, ''))
    .sort((a, b) => a.length - b.length)
  return {
    format: 'beads',
    name: prefix && `${prefix} issues`,
    issues: work.map(issueOf),
    guesses: [],
  }
}

function recordsOf(file: SourceFile): { json: unknown; line?: number }[] {
  if (file.text.trimStart().startsWith('['))
    return [readJson(file)].flat().map((json) => ({ json }))
  return file.text.split('\n').flatMap((text, index) => {
    const line = index + 1
    return text.trim() === '' ? [] : { json: readJson({ ...file, text }, line), line }
  })
}

const compareIds = (a: string, b: string) => a.localeCompare(b, 'en', { numeric: true })

function isWork({ status, issue_type, ephemeral, is_template }: Bead): boolean {
  const isRecord =
    status === 'tombstone' || status === 'pinned' || NOT_WORK.includes(issue_type ?? '')
  return !isRecord && !ephemeral && !is_template
}

function issueOf(bead: Bead): Issue {
  const written = stateOf(bead.status)
  const isPutOff = written === 'open' && Date.parse(bead.defer_until ?? '') > Date.now()
  const state = isPutOff ? 'shelved' : written
  const linked = (types: string[]) =>
    (bead.dependencies ?? []).flatMap(({ type, depends_on_id }) =>
      types.includes(type) ? depends_on_id : [],
    )
  const { criteria, rest } = bead.acceptance_criteria
    ? { criteria: bead.acceptance_criteria, rest: bead.description }
    : splitCriteria(bead.description)
  return {
    key: bead.id,
    label: bead.id,
    title: bead.title,
    state,
    description: sections(
      ['', rest],
      ['Design', bead.design],
      ['Notes', bead.notes],
      ['Comments', bead.comments?.map(({ text }) => text).join('\n\n')],
    ),
    criteria: readCriteria(criteria, state),
    needs: linked(BLOCKING),
    parent: linked(['parent-child'])[0],
  }
}
