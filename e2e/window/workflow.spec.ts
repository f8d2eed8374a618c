import path from 'node:path'
import type { ModelReply, ModelRequest } from '../../main/demo/scripted-model'
import { heldStep, promptsOf, say } from '../support/claude'
import { changeBranch, expect, planFile } from '../support/fixtures'
import { test } from './deck'

const QUESTION = 'How many tags may a note have?'

const PROPOSAL = `# Tags for notes

## Why

Notes are hard to find once there are many of them.

## Open questions

- [ ] ${QUESTION}
`

const DELTA = `## ADDED Requirements

### Requirement: Tag limit
A note SHALL hold at most nine tags.

#### Scenario: A tenth tag
- **WHEN** a tenth tag is added
- **THEN** it is refused
`

const tasksNeeding = (dependency: string) => `# Tasks

| Wave | Task-ID | Status | Dependencies |
|---|---|---|---|
| 0 | 01-STORE | pending | ${dependency} |

### 01-STORE - Keep tags on disk

**Requirements**: Tag limit

**Checklist**:
- [ ] Implement saving tags (verify: \`test -f tags.txt\`)
- [ ] Lint is clean
- [ ] Tests cover nine tags and ten
- [ ] Document the limit
`

type Step = (worktree: string) => ModelReply | Promise<ModelReply>

const tool =
  (name: string, file: string, input: object = {}): Step =>
  (worktree) => ({ tool: name, input: { file_path: path.join(worktree, file), ...input } })
const inDraft = (name: string) => `.wavedeck/draft/${name}`
const read = (name: string) => tool('Read', inDraft(name))
const write = (name: string, content: string) => tool('Write', inDraft(name), { content })
const endTurn: Step = () => say('Done.')

/** Plays each drafting stage, and the task, from its own list of steps. */
function scriptOf(steps: Record<string, Step[]>, prompts: Record<string, string>) {
  return (request: ModelRequest) => {
    const prompt = promptsOf(request)
    const job = /Draft the (\w+) documents/.exec(prompt)?.[1] ?? 'task'
    const worktree = /`([^`]+)\/\.wavedeck\/task\.md`/.exec(prompt)[1]
    prompts[job] = prompt
    return (steps[job].shift() ?? endTurn)(worktree)
  }
}

test('a sentence becomes an archived spec, through all seven stages', async ({
  sandbox,
  openDeck,
}) => {
  test.slow()
  const { repo } = sandbox
  repo.write('package.json', JSON.stringify({ scripts: { test: 'node --test' } }))
  repo.commit()

  const thinking = heldStep(say('Done.'))
  const prompts: Record<string, string> = {}
  const steps = {
    specify: [
      read('proposal.md'),
      write('proposal.md', PROPOSAL),
      thinking.step,
      read('proposal.md'),
      write('proposal.md', PROPOSAL.replace('many of them', 'hundreds of them')),
    ],
    plan: [
      write('plan.md', '# Plan\n\nKeep the tags in one file.\n'),
      write('specs/tags/spec.md', DELTA),
      write('tasks.md', tasksNeeding('00-GHOST')),
      endTurn,
      write('tasks.md', tasksNeeding('-')),
    ],
    task: [
      tool('Write', 'tags.txt', { content: 'nine\n' }),
      tool('Read', '.wavedeck/task.md'),
      tool('Edit', '.wavedeck/task.md', {
        old_string: '- [ ] ',
        new_string: '- [x] ',
        replace_all: true,
      }),
    ],
  }
  await sandbox.scriptModel(scriptOf(steps, prompts))
  const deck = await openDeck()
  const { page, dialog, nextStep } = deck
  const shownDocument = page.getByRole('article')
  const stage = (name: string) => deck.button(name, page.getByRole('group', { name: 'Stages' }))
  let change: string

  await test.step('init', async () => {
    await deck.button('Set up this project').click()
    const command = dialog.getByRole('textbox', { name: 'Command of check 1' })
    await expect(command).toHaveValue(/npm (run )?test/)
    await command.fill('test -f README.md')
    expect(repo.exists('.cc-spec')).toBe(false)
    await deck.button('Set up').click()

    await expect(dialog.getByRole('listitem').filter({ hasText: 'config.yaml' })).toContainText(
      'created',
    )
    expect(repo.read('.cc-spec/config.yaml')).toContain('test -f README.md')
    await deck.button('Done').click()
    await expect(deck.button('Set up this project')).toBeHidden()
  })

  await test.step('specify: drafted, revised and approved', async () => {
    await deck.button('New change', deck.board).click()
    await dialog.getByRole('textbox').fill('Let notes have tags')
    await deck.button('Create').click()
    await deck.allow()
    await expect(shownDocument).toContainText('Let notes have tags')
    change = await deck.board.locator('.change-header h1').innerText()
    await expect(deck.board.locator('.problems')).toBeHidden()

    await thinking.reached
    await expect(deck.tab('Proposal draft').getByRole('img', { name: 'Running' })).toBeVisible()
    thinking.release()
    await deck.needsYou.getByRole('button', { name: 'Proposal draft' }).click()
    await expect(dialog).toContainText('Replaces the present proposal.md')
    await expect(dialog.getByRole('heading', { name: 'Tags for notes' })).toBeVisible()

    await deck.button('Revise').click()
    await dialog.getByRole('textbox').fill('Say how many notes')
    await deck.button('Send to the agent').click()
    await expect.poll(() => steps.specify.length).toBe(0)
    await deck.button('Review the draft').click()
    await dialog.getByText('Diff', { exact: true }).click()
    await expect(dialog.locator('[data-kind=added]', { hasText: 'hundreds' })).toBeVisible()
    expect(repo.read(`.cc-spec/changes/${change}/proposal.md`)).not.toContain('hard to find')

    await deck.button('Approve').click()
    await expect(stage('Specify: done')).toBeVisible()
    await expect(shownDocument).toContainText('hundreds of them')
    await expect(deck.needsYou).toContainText('Nothing waits')
    await expect(deck.terminals).toBeHidden()
  })

  await test.step('clarify', async () => {
    await expect(nextStep).toContainText('1 question is open')
    await deck.button('Answer by hand').click()
    await expect(page.getByRole('textbox', { name: QUESTION })).toBeFocused()
    await page.keyboard.type('Nine at most')
    await deck.button('Answer').click()
    await expect(stage('Clarify: done')).toBeVisible()
    expect(repo.read(`.cc-spec/changes/${change}/proposal.md`)).toContain('Nine at most')
  })

  await test.step('plan: sent back once for being invalid, then approved', async () => {
    await deck.button('Draft with an agent').click()
    await expect(deck.button('Review the draft')).toBeVisible({ timeout: 60_000 })
    expect(prompts.plan.match(/Your draft was sent back/g)).toHaveLength(1)
    await deck.button('Review the draft').click()
    await dialog.getByRole('button', { name: 'tasks.md' }).click()
    await expect(dialog.getByRole('cell', { name: '01-STORE' })).toBeVisible()
    await expect(dialog).not.toContainText('00-GHOST')
    expect(repo.exists(planFile(change))).toBe(false)

    await deck.button('Approve').click()
    await deck.expectWave(0, ['01-STORE'])
    await expect(stage('Plan: done')).toBeVisible()
    await deck.showView('Requirements')
    await expect(deck.board.getByRole('listitem').first()).toContainText(
      /Tag limit.*No evidence yet.*01-STORE/,
    )
  })

  await test.step('an archive is refused before the work is done', async () => {
    await stage('Archive: to do').click()
    await page.getByRole('menuitem', { name: 'Preview the archive' }).click()
    await expect(dialog).toContainText('01-STORE')
    await expect(deck.button('Archive', dialog)).toBeDisabled()
    await deck.button('Cancel').click()
  })

  await test.step('apply', async () => {
    await deck.run()
    await expect(stage('Apply: done')).toBeVisible({ timeout: 60_000 })
    expect(repo.merged('tags.txt', change)).toBe('nine')
    const commit = repo.git('rev-parse', changeBranch(change)).slice(0, 7)
    const requirement = deck.board.getByRole('listitem').first()
    await expect(requirement).toContainText(`${commit}ran`)
    await requirement.getByRole('button').click()
    await expect(deck.section('Requirements')).toContainText('Tag limit')
  })

  await test.step('checklist', async () => {
    await deck.button('Score the change').click()
    await expect(dialog).toContainText(`${change} passed`)
    await deck.button('Open the report').click()
    await expect(page.getByRole('article', { name: 'checklist-result.md' })).toContainText(
      '01-STORE',
    )
    await expect(stage('Checklist: done')).toBeVisible()
  })

  await test.step('archive', async () => {
    await deck.button('Preview the archive').click()
    await expect(dialog.getByRole('alert')).toContainText(changeBranch(change))
    const spec = dialog.getByRole('region', { name: 'tags' })
    await expect(spec.getByRole('listitem')).toHaveText('Added Tag limit')
    await expect(spec.locator('[data-kind=added]', { hasText: 'at most nine' })).toBeVisible()
    expect(repo.exists('.cc-spec/specs/tags/spec.md')).toBe(false)

    await deck.button('Archive', dialog).click()
    await expect(page.getByRole('navigation', { name: 'Archive' })).toContainText(change)
    await expect(shownDocument).toContainText('hundreds of them')
    expect(repo.exists(planFile(change))).toBe(false)
  })

  await test.step('the living spec', async () => {
    await page.getByRole('button', { name: 'Specs 1' }).click()
    await expect(
      shownDocument.getByRole('heading', { name: 'Requirement: Tag limit' }),
    ).toBeVisible()
    expect(repo.read('.cc-spec/specs/tags/spec.md')).toContain('at most nine tags')
  })
})

test('a draft’s warnings are shown before it is approved', async ({ sandbox, openDeck }) => {
  sandbox.repo.write('.cc-spec/changes/add-tags/proposal.md', '# Tags\n')
  const unverified = tasksNeeding('-').replace(/ \(verify: .*\)/, '')
  const plan = [write('plan.md', '# Plan\n\nOne file.\n'), write('tasks.md', unverified)]
  await sandbox.scriptModel(scriptOf({ plan }, {}))
  const deck = await openDeck()

  await expect(deck.nextStep).toBeVisible()
  await deck.command('Draft the plan')
  await deck.button('Review the draft').click({ timeout: 60_000 })
  await expect(deck.dialog.getByRole('alert')).toContainText('verify')
  await deck.button('Approve').click()
  await deck.expectWave(0, ['01-STORE'])
})

test('a draft that asks needs you, and can be stopped, continued and discarded', async ({
  sandbox,
  openDeck,
}) => {
  const proposal = '.cc-spec/changes/add-tags/proposal.md'
  sandbox.repo.write(proposal, PROPOSAL)
  const ask: Step = () => say('Should tags have colours?')
  const steps = { specify: [ask, read('proposal.md'), write('proposal.md', '# Coloured tags\n')] }
  await sandbox.scriptModel(scriptOf(steps, {}))
  const deck = await openDeck()

  await deck.page.getByRole('button', { name: 'Specify:' }).click()
  await deck.page.getByRole('menuitem', { name: 'Draft with an agent' }).click()
  await deck.needsYou.getByRole('button', { name: 'Should tags have colours?' }).click()
  await expect(deck.terminalInput).toBeFocused()

  await deck.button('Stop drafting').click()
  await expect(deck.needsYou).toContainText('Nothing waits')
  await deck.button('Continue', deck.nextStep).click()
  await expect(deck.needsYou).toContainText('ready for your approval')
  await deck.button('Review the draft').click()
  await expect(deck.dialog).toContainText('Coloured tags')

  await deck.button('Discard').click()
  await expect(deck.dialog).toContainText('Discard this draft?')
  await deck.button('Discard').click()
  await expect(deck.button('Draft with an agent')).toBeEnabled()
  expect(sandbox.repo.read(proposal)).toBe(PROPOSAL)
})
