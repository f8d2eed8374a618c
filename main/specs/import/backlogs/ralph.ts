import { z } from 'zod'
import { msg } from '#contract/message'
import { sections, stateOf, type Backlog, type Issue } from './backlog'
import { checksIn } from './commands'
import { criterion, withCommands } from './criteria'
import { idSchema, listSchema, textSchema, validate } from './records'

// Ralph is a script that people copy and adapt, so its fields go by several names.
const storySchema = z.object({
  id: idSchema.optional(),
  title: z.string().optional(),
  description: textSchema,
  notes: textSchema,
  acceptanceCriteria: listSchema,
  acceptance_criteria: listSchema,
  steps: listSchema,
  priority: z.union([z.number(), z.string().regex(/^\d+$/).transform(Number)]).catch(Infinity),
  passes: z.union([z.boolean(), z.stringbool()]).nullish(),
  status: z.string().nullish(),
  dependsOn: listSchema,
  depends_on: listSchema,
  dependencies: listSchema,
  verify: textSchema.catch(''),
  verification: textSchema.catch(''),
})
type Story = z.output<typeof storySchema>

const stories = z.array(
  storySchema.refine((story) => story.title ?? story.description, { path: ['title'] }),
)
const STORY_KEYS = ['userStories', 'user_stories', 'stories'] as const
const optionalText = textSchema.catch('')
const prdSchema = z.object({
  project: optionalText,
  branchName: optionalText,
  description: optionalText,
  userStories: stories.optional(),
  user_stories: stories.optional(),
  stories: stories.optional(),
})
const passesSchema = z.array(z.object({ passes: z.boolean() })).min(1)

/** The file as a PRD, if it is one. Some hold only the list, or call it `tasks` or `features`. */
export function asPrd(json: unknown): object | undefined {
  if (passesSchema.safeParse(json).success) return { stories: json }
  const fields = z.record(z.string(), z.unknown()).safeParse(json).data ?? {}
  if (STORY_KEYS.some((key) => key in fields)) return fields
  const list = Object.values(fields).find((value) => passesSchema.safeParse(value).success)
  return list ? { ...fields, stories: list } : undefined
}

export function readRalph(json: object, file: string): Backlog {
  const prd = validate(prdSchema, json, { file })
  const listed = STORY_KEYS.flatMap((key) => prd[key] ?? []).map((story, index) => ({
    ...story,
    id: story.id ?? String(index + 1),
  }))
  const issues = listed.sort((a, b) => a.priority - b.priority || 0).map(issueOf)
  // Ralph does one story at a time, so each may build on those before it.
  const isSequential = issues.every(({ needs }) => needs.length === 0)
  if (isSequential) {
    const live = issues.filter(({ state }) => state !== 'shelved')
    for (const [index, issue] of live.slice(1).entries()) issue.needs = [live[index]?.key ?? '']
  }
  return {
    format: 'ralph',
    name: prd.branchName.split('/').at(-1) || prd.project || undefined,
    issues,
    overview: prd.description,
    guesses: isSequential && issues.length > 1 ? [msg('import.orderByPriority')] : [],
  }
}

function issueOf(story: Story & { id: string }): Issue {
  const written = stateOf(story.status)
  const unpassed = story.passes === false && written === 'done' ? 'open' : written
  const state = story.passes ? 'done' : unpassed
  const title = story.title ?? story.description
  const verify = sections(['', story.verify], ['', story.verification])
  const criteria = [...story.acceptanceCriteria, ...story.acceptance_criteria, ...story.steps]
  return {
    key: story.id,
    label: story.id,
    title,
    state,
    description: sections(
      ['', story.description],
      ['Notes', story.notes],
      ['Verification', verify],
    ),
    criteria: withCommands(
      criteria.map((text) => criterion(text, state)),
      criterion(title, state),
      checksIn(verify),
    ),
    needs: [...story.dependsOn, ...story.depends_on, ...story.dependencies],
  }
}
