import {
  bash,
  claudeConfig,
  FINISH,
  heldStep,
  promptsOf,
  say,
  StepModel,
  UNSANDBOXED,
} from '../support/claude'
import { expect } from '../support/fixtures'
import { Deck, test } from './deck'
import { catchNotifications } from './notifications'

test('permissions and questions are answered in the inbox @quick', async ({
  sandbox,
  openDeck,
}) => {
  const options = ['SQLite', 'Postgres'].map((label) => ({ label, description: `Use ${label}` }))
  const questions = [{ question: 'Which database?', header: 'Store', multiSelect: false, options }]
  const thinking = heldStep(FINISH)
  const model = new StepModel({
    STORE: [
      bash('node --eval "console.log(6 * 7)"'),
      bash('git push --force origin main'),
      bash('npm run lint'),
      { tool: 'AskUserQuestion', input: { questions } },
      say('Tags are stored.\n\nShould they be **case-sensitive**?'),
      thinking.step,
    ],
  })
  await sandbox.scriptModel(model.script)
  sandbox.repo.plan([{ id: 'STORE', wave: 0 }], claudeConfig({}, UNSANDBOXED))
  const deck = await openDeck()
  const { page } = deck
  const item = deck.inbox.getByRole('article', { name: 'STORE' })
  // The repository asks for nothing, so there is no consent to give.
  await deck.button('Run').click()

  await test.step('the keyboard allows a command once', async () => {
    await expect(page).toHaveTitle(/^\(1\) /)
    await deck.pressShortcut('B')
    await expect(item).toContainText('node --eval "console.log(6 * 7)"')
    await expect(item).toBeFocused()
    await deck.button('Allow once').press('Enter')
  })

  await test.step('a denial carries its message', async () => {
    await expect(item).toContainText('git push --force')
    await item.getByRole('textbox').first().fill('Never push')
    await item.getByRole('textbox').first().press('Enter')
    await expect(item).toContainText('npm run lint')
    expect(model.last('STORE').history).toContain('Never push')
  })

  await test.step('a rule for the project is edited, listed, and revoked', async () => {
    const rules = deck.inbox.getByRole('region', { name: 'Allowed in my 项目' })
    const rule = 'Bash(npm run lint *)'
    const field = item.getByRole('textbox', { name: 'which you can edit' })
    await expect(field).toHaveValue('Bash(npm run *)')
    await field.fill(rule)
    await deck.button('Allow for this project').click()
    await expect(rules).toContainText(rule)
    await deck.button('Revoke').click()
    await expect(rules).toContainText('Nothing yet')
  })

  await test.step('a question takes an option, and one in prose a reply', async () => {
    await expect(deck.button('Answer')).toBeDisabled()
    await item.getByRole('radio', { name: 'Postgres' }).click()
    await deck.button('Answer').click()
    await expect(item).toContainText('Should they be case-sensitive?')
    expect(JSON.stringify(model.last('STORE').messages.slice(-2))).toContain('Postgres')
    await item.getByRole('textbox', { name: 'Reply' }).fill('No, ignore case')
    await page.keyboard.press('Enter')
    await thinking.reached
    expect(promptsOf(model.last('STORE'))).toContain('No, ignore case')
    await expect(deck.inbox).toContainText('Nothing waits for you')
    await expect(page).not.toHaveTitle(/^\(/)
  })

  await test.step('a follow-up for a busy agent waits, and can be withdrawn', async () => {
    await page.getByRole('region', { name: 'Changes' }).getByText('add-tags').click()
    await deck.board.getByText('Attention').click()
    await page.getByRole('grid', { name: 'Working' }).getByText('STORE').first().click()
    const box = deck.scoring.getByRole('textbox', { name: 'Follow-up' })
    await box.fill('Use tabs')
    await box.press('Enter')
    await expect(deck.scoring.getByRole('list', { name: 'Queued' })).toContainText('Use tabs')
    await expect(box).toHaveValue('')
    await deck.button('Withdraw').click()
    await expect(box).toHaveValue('Use tabs')
    await box.fill('Use spaces')
    await box.press('Enter')
    await expect(box).toHaveValue('')

    thinking.release()
    await deck.button('Allow once', deck.scoring).click()
    await expect(page.getByRole('grid', { name: 'Done' })).toContainText('STORE')
    expect(promptsOf(model.last('STORE')).match(/Use (tabs|spaces)/g)).toEqual(['Use spaces'])
    await expect(deck.section('Usage')).toContainText('tokens')
    await expect(deck.statusBar).toContainText(/\$[\d.]+ · .+ tokens/)
  })
})

test('a question can be left unanswered, and the work checked', async ({ sandbox, openDeck }) => {
  const model = new StepModel({ STORE: [FINISH, say('Which name should the store have?')] })
  await sandbox.scriptModel(model.script)
  sandbox.repo.plan([{ id: 'STORE', wave: 0 }], claudeConfig())
  const deck = await openDeck()
  await deck.run()
  await expect(deck.page).toHaveTitle(/^\(1\) /)
  await deck.pressShortcut('B')

  await deck.button('Check it now', deck.inbox).click()

  await expect.poll(() => sandbox.statuses()).toEqual({ STORE: 'completed' })
  expect(model.of('STORE')).toHaveLength(2)
})

test('what is out of sight notifies, even with the window closed', async ({
  sandbox,
  openDesktop,
  watchPage,
}) => {
  const { repo, agent } = sandbox
  const tasks = ['SEEN', 'UNSEEN', 'BUSY'].map((id) => ({ id, wave: 1, script: 'hold; exit 0' }))
  repo.plan(tasks, { config: { gate: { max_rounds: 1 } } })
  const { app, page } = await openDesktop([repo.path])
  const titles = () => app.evaluate(() => globalThis.notifications.map(({ title }) => title))
  await catchNotifications(app)
  const deck = new Deck(page)
  await deck.run()

  await deck.card('SEEN').click()
  await agent.holding('SEEN')
  agent.release('SEEN')
  await deck.expectState('SEEN', 'failed')
  await (await app.browserWindow(page)).evaluate((window) => window.close())
  await expect.poll(() => page.isClosed()).toBe(true)
  agent.release('UNSEEN')
  await expect.poll(titles).toEqual(['UNSEEN – my 项目'])
  expect(await app.evaluate(() => globalThis.badge)).toBe(2)

  const reopened = app.waitForEvent('window')
  await app.evaluate(() => globalThis.notifications[0].emit('click'))
  const next = new Deck(await reopened)
  watchPage(next.page)
  await expect(next.card('UNSEEN')).toHaveAttribute('aria-selected', 'true')

  await test.step('a failure is settled in the inbox', async () => {
    await next.pressShortcut('B')
    await expect(next.inbox.getByRole('article').first()).toBeFocused()
    await next.pressShortcut('Y')
    const item = next.inbox.getByRole('article', { name: 'UNSEEN' })
    await expect(item).toBeFocused()
    await next.button('Accept without proof', item).click()
    await next.dialog.getByRole('textbox').fill('Nothing was needed')
    await next.button('Accept and merge').click()
    await expect(item).toBeHidden()
    await expect.poll(() => app.evaluate(() => globalThis.badge)).toBe(1)
  })
})

test('a notification that the system refuses is replaced by a sound and a flashing icon', async ({
  sandbox,
  openDesktop,
}) => {
  test.skip(process.platform === 'darwin', 'There the icon bounces in the Dock.')
  const { repo } = sandbox
  repo.plan([{ id: 'FAILS', wave: 1, script: 'exit 0' }], { config: { gate: { max_rounds: 1 } } })
  const { app, page } = await openDesktop([repo.path])
  await catchNotifications(app)
  await app.evaluate(({ BrowserWindow, shell }) => {
    globalThis.signs = []
    const [window] = BrowserWindow.getAllWindows()
    window.isFocused = () => false
    window.flashFrame = (isOn) => globalThis.signs.push(isOn ? 'flash' : 'stop')
    shell.beep = () => globalThis.signs.push('beep')
  })
  await new Deck(page).run()
  await expect.poll(() => app.evaluate(() => globalThis.notifications.length)).toBe(1)

  const signs = await app.evaluate(({ BrowserWindow }) => {
    const [inPlaceOfBadge] = globalThis.signs.splice(0)
    globalThis.notifications[0].emit('failed', {}, 'not allowed')
    BrowserWindow.getAllWindows()[0].emit('focus')
    return [inPlaceOfBadge, ...globalThis.signs]
  })
  expect(signs).toEqual(['flash', 'beep', 'flash', 'stop'])
})

test('a browser notifies too @browser', async ({ sandbox, openDeck, host }) => {
  test.skip(host !== 'browser', 'The desktop notifies from its main process.')
  const { repo, agent } = sandbox
  repo.plan([{ id: 'SHORT', wave: 0, script: 'hold; exit 0' }], {
    config: { gate: { max_rounds: 1 } },
  })
  const deck = await openDeck()
  await deck.page.evaluate(() => {
    globalThis.Notification = class {
      static permission = 'granted'
      constructor(readonly title: string) {
        globalThis.notification = this
      }
    }
  })
  await deck.run()
  agent.release('SHORT')
  await expect
    .poll(() => deck.page.evaluate(() => globalThis.notification?.title))
    .toBe('SHORT – my 项目')
  await deck.page.evaluate(() => globalThis.notification.onclick())
  await expect(deck.card('SHORT')).toHaveAttribute('aria-selected', 'true')
})
