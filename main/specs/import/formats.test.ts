import fc from 'fast-check'
import { expect, test } from 'vitest'
import { english } from '../../system/testing/english'
import { parsePlan } from '../plan/parse'
import { renderPlan } from '../plan/render'
import { problemsFrom } from '../testing/fixtures'
import { awkwardText } from '../testing/texts'
import { checksIn, withinCheckout } from './backlogs/commands'
import { convertSource } from './formats'

/** Converts the files, and reads the plan back as a run would. */
function convert(texts, { neighbours = [], ...options } = {}) {
  const files = Object.entries(texts).map(([path, text]) => ({
    path,
    text: typeof text === 'string' ? text : JSON.stringify(text, null, 2),
  }))
  const source = { path: files[0].path, files, neighbours }
  const result = convertSource(source, { projectName: 'shop', ...options })
  const { tasks, warnings } = parsePlan(renderPlan({ change: 'demo', ...result }), 'f')
  expect(warnings).toEqual([])
  const markOf = ({ checked, skipped }) => (checked ? 'x' : skipped ? '-' : ' ')
  return {
    ...result,
    tasks,
    said: english(result.guesses).join('\n'),
    graph: tasks.map(({ wave, id, status, dependencies }) =>
      `${wave} ${id} ${status} ${dependencies}`.trim(),
    ),
    items: tasks.map(({ checklist }) => checklist.map((item) => `[${markOf(item)}] ${item.text}`)),
    commands: tasks.map(({ checklist }) => checklist.flatMap(({ verify }) => verify ?? [])),
  }
}

const TASK_MASTER = {
  master: {
    tasks: [
      {
        id: 1,
        title: 'Store',
        status: 'done',
        subtasks: [{ id: 1, title: 'Save', status: 'pending' }],
      },
      { id: 2, title: 'Export', status: 'cancelled' },
      {
        id: 4,
        title: 'Search',
        status: 'in-progress',
        dependencies: ['1', 2],
        testStrategy: 'Run `npm test`, which passes.',
      },
      {
        id: '7',
        title: 'Loans',
        details: null,
        subtasks: [
          { id: 1, title: 'Lend', status: 'done', details: 'One borrower.' },
          { id: 2, title: 'Return', dependencies: [1, '4.1'] },
          { id: 3, title: 'Fines', status: 'deferred', details: 'Charge a coin.' },
        ],
      },
    ],
  },
  mobile: { tasks: [{ id: 1, title: 'Phone' }] },
}

test('Task Master: state, sub-tasks and dependencies are kept, and shelved work is left out', () => {
  const result = convert({ 'tasks.json': TASK_MASTER })
  expect(result.graph).toEqual([
    '0 01-STORE completed',
    '1 04-SEARCH pending 01-STORE',
    '2 07-LOANS pending 04-SEARCH',
  ])
  expect(result.items).toEqual([
    ['[-] Save'],
    ['[ ] Search (verify: `npm test`)'],
    ['[x] Lend', '[ ] Return', '[-] Fines'],
  ])
  expect(result.tasks[2].description).toContain('One borrower.')
  expect(result.tasks[2].description).not.toContain('coin')
  expect(result.said).toMatch(
    /other tags.*"mobile"[^]*deferred was left out: "2 Export"[^]*not imported.*04-SEARCH/,
  )
})

test('Task Master: the tag is the one asked for, or else the current one', () => {
  const files = { 'tasks.json': TASK_MASTER }
  expect(convert(files, { currentTag: 'mobile' })).toMatchObject({
    name: 'mobile',
    tags: ['mobile', 'master'],
  })
  expect(convert(files, { currentTag: 'mobile', tag: 'master' }).tasks).toHaveLength(3)
  expect(convert({ 'tasks.json': TASK_MASTER.mobile }).graph).toEqual(['0 01-PHONE pending'])
  expect(problemsFrom(() => convert(files, { tag: 'web' }))[0].remedy).toContain('"mobile"')
})

test('Beads: children are items, only blockers are dependencies, and records are not work', () => {
  const link = (type, id) => ({ type, depends_on_id: id })
  const rows = [
    {
      id: 's-a',
      title: 'Epic',
      status: 'open',
      acceptance_criteria: 'Done when:\n1. It is\n   fast',
    },
    { id: 's-a.1', title: 'Part', status: 'closed', dependencies: [link('parent-child', 's-a')] },
    { id: 's-b', title: 'Stale', status: 'closed' },
    {
      id: 's-b',
      title: 'Next',
      description: 'Why.\n\n## Acceptance Criteria\n- [x] One\n- [ ] Two\n## Future work\nSync.',
      dependencies: [link('blocks', 's-a.1'), link('discovered-from', 's-c')],
    },
    { id: 's-c', title: 'Old', status: 'closed' },
    { id: 's-c.1', title: 'Left', status: 'open', dependencies: [link('parent-child', 's-c')] },
    { id: 's-d', title: 'Gone', status: 'tombstone' },
    { id: 's-e', title: 'Later', status: 'open', defer_until: '2999-01-01T00:00:00Z' },
    { _type: 'memory', key: 'k' },
  ]
  const result = convert({
    'issues.jsonl': rows.map((row) => `${JSON.stringify(row)}\r\n`).join(''),
  })
  expect(result.graph).toEqual([
    '1 s-a pending',
    '2 s-b pending s-a',
    '1 s-c completed',
    '1 s-c.1 pending',
  ])
  expect(result.items.slice(0, 2)).toEqual([
    ['[x] s-a.1 Part', '[ ] It is fast'],
    ['[x] One', '[ ] Two'],
  ])
  const listed = rows.map((row) => ({ ...row, issue_type: 'task' }))
  expect(convert({ 'list.json': listed }).graph).toEqual(result.graph)
  expect(result.tasks[1].description).toMatch(/Why\.(?![^]*Sync)/)
})

test('Ralph: stories run by priority, unless they name their dependencies', () => {
  const story = (id, priority, more) => ({ id, title: id, priority, passes: false, ...more })
  const userStories = [
    story('US-2', 2, {
      acceptanceCriteria: ['Add `npm run seed`', 'Tests pass: pytest -q exits 0.'],
    }),
    story('US-1', 1, { passes: true, acceptanceCriteria: ['`npm test` passes'] }),
    story('US-3', 3),
  ]
  const result = convert({ 'prd.json': { branchName: 'ralph/loans', userStories } })
  expect(result).toMatchObject({
    format: 'ralph',
    name: 'loans',
    commands: [[], ['pytest -q'], []],
  })
  expect(result.graph).toEqual(['0 US-1 completed', '1 US-2 pending US-1', '2 US-3 pending US-2'])
  const stories = [story('A', 1), story('B', 2), story('C', 3, { dependsOn: ['A'] })]
  expect(convert({ 'prd.json': { stories } }).graph).toEqual([
    '1 A pending',
    '1 B pending',
    '2 C pending A',
  ])
})

test('Backlog.md: ids match however they are written, and a broken file is named', () => {
  const file = (id, header, body = '') =>
    `---\nid: ${id}\ntitle: Do ${id}\nassignee: @me\n${header}\n---\n${body}`
  const criteria =
    '## Description\nWhy.\n## Acceptance Criteria\n<!-- AC:BEGIN -->\n- [x] #1 One\n- [ ] #2 Two\n<!-- AC:END -->\n## Definition of Done\n- [ ] #1 Reviewed\n'
  const result = convert({
    'a.md': file('TASK-10', 'status: To Do\ndependencies:\n  - task-002.1', criteria),
    'b.md': file('task-2', 'status: In Progress'),
    'c.md': file('task-2.1', 'status: "Done"\nparent_task_id: task-2'),
    'd.md': file('task-3', 'status: [To Do'),
  })
  expect(result.graph).toEqual(['0 task-2 pending', '1 TASK-10 pending task-2'])
  expect(result.items).toEqual([['[x] task-2.1 Do task-2.1'], ['[x] One', '[ ] Two']])
  expect(result.said).toMatch(/could not be read.*d\.md/)
})

test('GSD: plans keep their waves, a summary means done, and checks stay in the checkout', () => {
  const plan = (header, ...tasks) =>
    `---\nphase: 03-loans\n${header}\n---\n<objective>Lend books.</objective>\n<execution_context>@x</execution_context>\n<tasks>\n${tasks.join('\n')}\n</tasks>\n`
  const task = (name, verify) =>
    `<task type="auto">\n  <name>Task 1: ${name}</name>\n  <action>Use List<Book> & a <div>.</action>\n  <verify>${verify}</verify>\n  <done>${name} works</done>\n</task>`
  const result = convert(
    {
      '03-01-PLAN.md': plan('wave: 1\ndepends_on: []', task('Store', 'npm test -- store')),
      '03-02-PLAN.md': plan(
        'wave: 1\nrequirements: [LOAN-01]',
        task('Lend', '<automated>cd /home/me/shop/api &amp;&amp; ./ci</automated>'),
        '<task type="checkpoint:human-verify">\n<what-built>Form</what-built>\n</task>',
      ),
      '03-03-PLAN.md': plan(
        'wave: 2\ndepends_on: ["03-01", "02-04"]',
        task('Show', 'The page shows it'),
      ),
    },
    { neighbours: ['03-01-SUMMARY.md'] },
  )
  expect(result.graph).toEqual([
    '1 01-STORE completed',
    '1 02-LEND pending',
    '2 03-FORM pending 02-LEND',
    '3 04-SHOW pending 01-STORE,03-FORM',
  ])
  expect(result).toMatchObject({
    name: 'loans',
    commands: [['npm test -- store'], ['cd "api" && ./ci'], [], []],
  })
  expect(result.tasks[1]).toMatchObject({
    requirements: ['LOAN-01'],
    description: expect.stringContaining('List<Book> & a <div>.'),
  })
  expect(result.overview).toMatch(/Lend books\.(?![^]*@x)/)
  expect(result.said).toMatch(/left out: 02-04[^]*checkpoint.*"Form"/)
})

test.each(['', '- [ ] '])(
  'a plan in steps keeps only the runs that should pass, with %j',
  (box) => {
    const result = convert({
      'plan.md': `# Loans Implementation Plan
**Goal:** Lend books.
### Task 1: Model
${box}**Step 1: Write the guide**
\`\`\`markdown
\`\`\`sh
ls
\`\`\`
### Task 9: Quoted
\`\`\`
${box}**Step 2: See it fail**
Run: \`pytest a.py\`
Expected: FAIL, and nothing passes
${box}**Step 3: See it pass**
Run: \`pytest b.py\`
Expected: PASS
### Task 2: Deferred tasks
${box}**Step 1: Verify GREEN**
Run: \`pytest c.py\`
### Task 3: Sync (deferred)
## Future enhancements
Fines.
`,
    })
    expect(result.graph).toEqual(['0 01-MODEL pending', '1 02-DEFERRED-TASKS pending 01-MODEL'])
    expect(result.items[0]).toEqual([
      '[ ] Step 1: Write the guide',
      '[ ] Step 2: See it fail',
      '[ ] Step 3: See it pass (verify: `pytest b.py`)',
    ])
    expect(result.commands[1]).toEqual(['pytest c.py'])
    expect(result.overview).toContain('Lend books.')
    expect(JSON.stringify([result.tasks, result.overview])).not.toMatch(/Fines|Sync/)
  },
)

test('steps are tasks where there are no tasks, and say what they need', () => {
  const result = convert({
    'plan.md': `## Steps
### Step 1: Store ✅
### Step 2 — Search
Dependencies: zod 4
### **Step 3. Docs**
**Depends on:** Step 1
### Step 4: Ship
## Verification
- [ ] \`npm test\` passes
- [ ] \`npm run dev\` starts cleanly
`,
  })
  expect(result.graph).toEqual([
    '0 01-STORE completed',
    '1 02-SEARCH pending 01-STORE',
    '1 03-DOCS pending 01-STORE',
    '2 04-SHIP pending 02-SEARCH,03-DOCS',
  ])
  expect(result.commands).toEqual([[], [], [], ['npm test']])
})

test.each([
  ['Run `go build ./...` -- must succeed', ['go build ./...']],
  ['cargo test passes', ['cargo test']],
  ['go vet ./...', ['go vet ./...']],
  ['grep -q "a b" notes.txt', ['grep -q "a b" notes.txt']],
  ['`cargo run` works with no errors', []],
  ['`npm test` fails', []],
  ['`pytest <file>` passes', []],
  ['make sure it works', []],
  ['test the login page', []],
  ['cd api\nnpm test', []],
])('the checks in %j', (text, commands) => {
  expect(checksIn(text)).toEqual(commands)
})

test('a command that leaves the checkout is not kept', () => {
  expect(withinCheckout('cd C:/me/shop && make', 'shop')).toBe('make')
  expect(withinCheckout('cd /srv/other && make', 'shop')).toBeUndefined()
  expect(withinCheckout('pytest /Users/me/shop/tests', 'shop')).toBeUndefined()
})

test.each([
  ['prd.json', '{\n"userStories": [],\n}', { line: 3, message: /not valid JSON/ }],
  ['prd.json', '{"userStories": []}', { message: /no tasks/ }],
  ['tasks.json', '{"tasks": [{"id": 1}]}', { message: /tasks.*title is missing/ }],
  [
    'issues.jsonl',
    '{"id": "a", "title": "A"}\n<<<<<<< HEAD\n',
    { line: 2, message: /not valid JSON/ },
  ],
  ['tasks.json', ' \n', { message: /is empty/ }],
  ['package.json', '{"name": "shop"}', { message: /neither/ }],
  ['tasks.md', '## Phase 1\n### Task 1.1: Store\n', { message: /no boxes/ }],
])('%s is refused with its cause: %j', (file, text, { message, ...where }) => {
  expect(problemsFrom(() => convert({ [file]: text }))).toMatchObject([
    { file, ...where, message: expect.stringMatching(message) },
  ])
})

test('a fault whose place the parser does not give is not put on line 1', () => {
  const [problem] = problemsFrom(() => convert({ 'tasks.json': '{\n"tasks": [\nNaN\n]}' }))
  expect(problem.message).toContain('NaN')
  expect(problem.line).toBeUndefined()
})

test.each([
  ['tasks.json', (title) => ({ tasks: [{ id: 1, title, details: title }] })],
  ['prd.json', (title) => ({ userStories: [{ id: 'US-1', title, description: title }] })],
  ['issues.jsonl', (title) => JSON.stringify({ id: 'bd-1', title, description: title })],
  [
    'task-1 - Store.md',
    (title) => `---\nid: task-1\ntitle: ${JSON.stringify(title)}\nstatus: To Do\n---\n`,
  ],
])('%s: escaped control characters and colours do not reach the plan', (file, withTitle) => {
  const planOf = (title) => renderPlan({ change: 'demo', ...convert({ [file]: withTitle(title) }) })
  for (const title of ['Store notes\0', '\x1b[32mStore notes\x1b[0m', 'Store\x08 notes\x07'])
    expect(planOf(title)).toBe(planOf('Store notes'))
})

test('whatever a story says stays text', () => {
  const property = fc.property(awkwardText(8), awkwardText(8), (text, id) => {
    const story = { id, title: text, description: text, acceptanceCriteria: ['One', `Two ${text}`] }
    const { tasks } = convert({ 'prd.json': { userStories: [{ ...story, title: `A ${text}` }] } })
    expect(tasks.map(({ checklist }) => checklist.length)).toEqual([2])
  })
  fc.assert(property, { seed: 5, numRuns: 150 })
})
