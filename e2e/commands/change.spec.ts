import { expect, planFile, test } from '../support/fixtures'
import { json, refused } from './delivering'

test('a change is renamed, given a delta, deleted and restored', async ({ sandbox }) => {
  const { repo } = sandbox
  repo.plan([{ id: 'A', wave: 0 }])
  await json(sandbox, 'change', 'rename', 'add-tags', 'labels')
  await json(sandbox, 'change', 'delta', 'tags')
  const { path } = await json(sandbox, 'change', 'delta', 'notes', '--from', 'tags')
  expect(path).toBe('.cc-spec/changes/labels/specs/notes/spec.md')

  await json(sandbox, 'change', 'delete', 'labels')
  expect(repo.exists(planFile('labels'))).toBe(false)
  expect((await json(sandbox, 'trash')).deleted).toMatchObject([{ kind: 'change', name: 'labels' }])
  await json(sandbox, 'change', 'restore', 'labels')
  expect(repo.exists(path)).toBe(true)
  await refused(sandbox, ['change', 'purge', 'labels'], /No change or document/, 2)
})

test('an answer is changed only on request', async ({ sandbox }) => {
  sandbox.repo.write('.cc-spec/changes/tags/proposal.md', '## Open questions\n\n- [ ] How many?\n')
  await json(sandbox, 'clarify', 'tags', '--answer', '1=Nine')
  await refused(sandbox, ['clarify', 'tags', '--answer', '1=Ten'], /no open question/, 2)
  const { questions } = await json(sandbox, 'clarify', 'tags', '--change-answer', '1=Ten')
  expect(questions).toMatchObject([{ text: 'How many?', answer: 'Ten' }])
})
