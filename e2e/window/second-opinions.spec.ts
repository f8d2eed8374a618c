import { bash, heldStep, say, StepModel } from '../support/claude'
import {
  GREEDY,
  HONEST,
  planFines,
  SEALED_FILE,
  sealedTests,
  WORDY,
  writing,
} from '../support/fines'
import { expect } from '../support/fixtures'
import { test } from './deck'

const CLAUDE = { agents: { default: 'claude' } }
const SLOW = { timeout: 90_000 }

test('sealed tests stay out of the implementer’s reach, and a person settles its dispute', async ({
  sandbox,
  openDeck,
}) => {
  test.setTimeout(240_000)
  const tests = sealedTests(
    ['nine days cost 180', 'assert.equal(fine(9), 180)', 'A late return'],
    ['two days are a gift', 'assert.equal(fine(2), -40)', 'Days of grace'],
  )
  const testing = heldStep(
    bash(
      `${writing(tests)}\ngit add -A && git commit -qm Tests && git log --all --format=%s; grep -rs "in cents" "${sandbox.wavedeckHome}"/projects/*/{worktrees,merge}; echo looked`,
    ),
  )
  let testerFolder
  const model = new StepModel({
    tester: [
      (request) => (
        (testerFolder = /`(\/[^`]+)\/\.wavedeck/.exec(request.history)[1]),
        testing.step()
      ),
    ],
    A: [
      bash(writing(WORDY)),
      say('Done.'),
      bash(
        `{ grep -rs "" "${sandbox.wavedeckHome}" "${sandbox.home}"; git cat-file --batch-all-objects --batch; } | grep -a -c "are a gif[t]" | sed 's/^/found /'`,
      ),
      () => ({ tool: 'Read', input: { file_path: `${testerFolder}/${SEALED_FILE}` } }),
      say('Dispute: Days of grace says that they are free.'),
    ],
  })
  await sandbox.scriptModel(model.script)
  planFines(sandbox, '', CLAUDE)
  const deck = await openDeck()
  const section = deck.section('Sealed tests')

  await test.step('the switch shows the cost before anything starts', async () => {
    await deck.card('A').click()
    await section.locator('.switch').click()
    await expect(deck.page.getByRole('note').first()).toContainText('2 agents in place of 1')
    await deck.run()
  })

  await test.step('the two work side by side, and neither sees the other’s files', async () => {
    await expect(deck.card('A')).toContainText('Waits for its sealed tests', SLOW)
    await expect(deck.tab('A@tests')).toBeVisible()
    testing.release()
    await expect(deck.card('A')).toContainText('disputes a sealed test', SLOW)
    await expect(deck.section('Sealed tests').getByRole('note')).toContainText(
      'editing the task or tasks.md neither changes them',
    )
    await expect(deck.tab('Checks').last()).toHaveText(/^Checks \d$/)
    expect(model.last('tester').history).toMatch(/Tests\\nPlan the fines\\nlooked/)
    const { history } = model.last('A')
    expect(history).toContain('The scenario \\"Days of grace\\" fails')
    expect(history).toContain('found 0')
    expect(history).not.toMatch(/are a gift|-40\b/)
  })

  await test.step('dropping the wrong test lets the work through, with the other', async () => {
    await deck.pressShortcut('B')
    const item = deck.inbox.getByRole('article', { name: 'A', exact: true })
    await expect(item).toContainText(/Days of grace says.*two days are a gift/s)
    await deck.button('Drop this test', item).click()
    await expect(item).toBeHidden()
    await expect.poll(() => sandbox.statuses(), SLOW).toEqual({ A: 'completed' })
    expect(sandbox.repo.merged(SEALED_FILE)).toMatch(/nine days cost 180(?![^]*gift)/)
  })

  await test.step('Requirements shows which scenario has a test', async () => {
    await deck.page.getByRole('region', { name: 'Changes' }).getByText('add-tags').click()
    await deck.showView('Requirements')
    const scenario = (name: string) => deck.board.getByRole('listitem', { name, exact: true })
    await expect(scenario('A late return')).toContainText('nine days cost 180')
    await expect(scenario('Days of grace')).toContainText('No sealed test')
  })
})

test('three candidates are compared, and the user picks one and goes on with it', async ({
  sandbox,
  openDeck,
}) => {
  test.setTimeout(240_000)
  const model = new StepModel({
    'fines@1': [bash(writing(GREEDY))],
    'fines@2': [bash(writing(WORDY)), say('Fines are in cents.'), bash('echo Fines > NOTES.md')],
    'fines@3': [bash(writing(HONEST))],
  })
  await sandbox.scriptModel(model.script)
  planFines(sandbox, '', CLAUDE)
  const deck = await openDeck()
  const { page, dialog } = deck

  await test.step('the composer takes a model for each, and shows the cost', async () => {
    await deck.button('New agent', deck.agents).click()
    await dialog.getByRole('textbox', { name: 'What should be done?' }).fill('Add fines')
    await dialog.getByRole('textbox', { name: 'Name' }).fill('fines')
    await dialog.getByRole('button', { name: /^Candidates/ }).click()
    await page.getByRole('menuitemradio', { name: 'Best of 3' }).click()
    await dialog.getByRole('textbox', { name: 'Model of candidate 2' }).fill('haiku')
    await expect(dialog.getByRole('note')).toContainText('3 agents in place of 1')
    await deck.button('Start', dialog).click()
    await deck.button('Allow and continue').click()
  })

  await test.step('the comparison has the table, and the test that they disagree on', async () => {
    await deck.button('Compare and pick', deck.scoring).click({ timeout: 150_000 })
    await expect(dialog.getByRole('columnheader', { name: /Candidate 3/ })).toContainText(
      'Recommended',
    )
    await expect(dialog.getByRole('columnheader', { name: /Candidate 2/ })).toContainText('haiku')
    await expect(
      dialog.getByRole('row', { name: /two days cost 40/ }).getByRole('cell'),
    ).toHaveText(['Its own', 'Fails', 'Fails'])
    await expect(dialog.getByRole('region', { name: 'Where they disagree' })).toContainText(
      '[fine(0), fine(2)]',
    )
  })

  await test.step('the picked one keeps its conversation, and the others are in the trash', async () => {
    await deck.button('Pick 2', dialog).click()
    await deck.expectAgent('fines', 'passed')
    await deck.scoring.getByRole('textbox').fill('Note it down')
    await page.keyboard.press('Enter')
    await expect
      .poll(() => sandbox.repo.git('ls-tree', '--name-only', 'wavedeck/agent/fines'), SLOW)
      .toContain('NOTES.md')
    expect(model.last('fines@2').history).toMatch(/Fines are in cents[^]*Note it down/)
    await deck.button('Trash').click()
    await expect(page.getByRole('main')).toContainText(/fines@1/)
    await expect(page.getByRole('main')).toContainText(/fines@3/)
  })
})

test('a failed task is tried again with three agents', async ({ sandbox, openDeck }) => {
  planFines(sandbox, '')
  const works = [GREEDY, HONEST, WORDY].map(
    (files, index) => `${index + 1})\n${writing(files)}\n;;`,
  )
  sandbox.agent.setScript(
    'A',
    `case $WAVEDECK_CANDIDATE in\n${works.join('\n')}\n*) echo 'Cannot do: it is hard' > .wavedeck/reply.md\nesac\nexit 0`,
  )
  const deck = await openDeck()
  await deck.run()
  await deck.expectState('A', 'failed')
  await deck.card('A').click()
  await deck.button('Try again with 3 agents').click()
  await deck.button('Start them').click()
  await expect(deck.card('A')).toHaveAttribute('data-state', 'finished', SLOW)
  await expect(deck.section('Candidates')).toContainText(
    /Candidate 2 passes 1 of the others’ 2 tests/,
  )
  expect(`${sandbox.repo.merged('src/loans.js')}\n`).toBe(HONEST['src/loans.js'])
})

test('trying again with another agent asks for that agent, and for the plan’s own commands', async ({
  sandbox,
  openDeck,
}) => {
  const { repo, agent } = sandbox
  const custom = { shell: { command: agent.command }, other: { command: [...agent.command, '-'] } }
  const script = `[ -n "$WAVEDECK_CANDIDATE" ] || { echo 'Cannot do: hard' > .wavedeck/reply.md; exit 0; }`
  repo.plan([{ id: 'A', wave: 1, items: ['Implement it (verify: `test -f A.txt`)'], script }], {
    config: { agents: { custom } },
  })
  // A typed command is its own consent, so the window has been allowed nothing.
  await sandbox.run(['apply'])
  const deck = await openDeck()
  await deck.card('A').click()
  await deck.button('Try again with 3 agents').click()
  await deck.page.getByRole('button', { name: 'Agent of candidate 2' }).click()
  await deck.page.getByRole('option', { name: 'other' }).click()
  await deck.button('Start them').click()

  const consent = deck.page.locator('.consent-items')
  await expect(consent).toContainText('other')
  await deck.button('Allow and continue').click()
  await expect(consent).toContainText('test -f A.txt')
  await deck.button('Allow and continue').click()

  await expect(deck.section('Candidates')).toContainText('other')
})
