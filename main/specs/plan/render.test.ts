import fc from 'fast-check'
import { expect, test } from 'vitest'
import { planWithSection } from '../testing/fixtures'
import { awkwardText } from '../testing/texts'
import { withoutBreaks } from './one-line'
import { parsePlan } from './parse'
import { renderPlan } from './render'

test.each(['en', 'zh'])('a plan in %s reads back as it was given', (language) => {
  const task = {
    id: '02-B',
    name: '# Match src/** | *.ts #',
    wave: 1,
    status: 'failed',
    dependencies: ['01-A'],
    profile: 'quick',
    requirements: ['Save, then load', '`--force` flag', '1.2'],
    checklist: [
      { text: 'a | b', checked: true, skipped: false },
      { text: '# Not now', checked: false, skipped: true },
    ],
  }
  const first = { id: '01-A', name: 'First', wave: 0, dependencies: [], checklist: [] }
  const plan = parsePlan(renderPlan({ change: 'demo', language, tasks: [first, task] }), 'f')
  expect(plan).toMatchObject({ tasks: [{ ...first, status: 'pending' }, task], warnings: [] })
})

test('no text is taken for structure', () => {
  const text = awkwardText()
  const property = fc.property(text, awkwardText(30), text, (name, description, item) => {
    const checklist = [
      { text: item, checked: true },
      { text: item, checked: false },
    ]
    const tasks = ['01-A', '02-B'].map((id) => ({
      id,
      name,
      wave: 0,
      dependencies: [],
      description,
      checklist,
    }))
    const read = (task) => ({
      id: task.id,
      name: withoutBreaks(name).replaceAll('\ufe0f', '') || task.id,
      profile: null,
      checklist: [{ checked: true }, { checked: false }],
    })
    const plan = parsePlan(renderPlan({ change: name, language: 'en', tasks }), 'f')
    expect(plan).toMatchObject({ tasks: tasks.map(read), warnings: [] })
  })
  fc.assert(property, { seed: 11, numRuns: 400 })
})

test.each([
  ['**Requirements**: Tags, `Save, then load`; 2.1', ['Tags', 'Save, then load', '2.1']],
  ['- **Serves:** Tags', ['Tags']],
  ['**需求**：标签，搜索', ['标签', '搜索']],
  ['**Requirements**:\n\n- Tags\n- Search\n\n- A remark', ['Tags', 'Search']],
  [
    '- [ ] Save\n  - _Requirements: 1.2, 3.1_\n- [ ] Load _Requirements: 1.2, 4_',
    ['1.2', '3.1', '4'],
  ],
  ['**Requirements**: none', []],
  ['**Requirements**:\n- [ ] An item', []],
  ['Requirements: are vague\n```\n**Serves**: Example\n```', []],
])('reads the requirements in %j', (body, requirements) => {
  expect(parsePlan(planWithSection(body), 'f').tasks[0].requirements).toEqual(requirements)
})
