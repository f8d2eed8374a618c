import fs from 'node:fs'
import path from 'node:path'
import { expect, isAlive } from '../support/fixtures'
import { Deck, test } from './deck'

const PIXEL =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg=='

function give(deck: Deck, how: 'paste' | 'drop', name: string, type: string) {
  return deck.prompt.evaluate(
    (box, { how, name, type, base64 }) => {
      const data = new DataTransfer()
      const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))
      data.items.add(new File([bytes], name, { type }))
      const init = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data }
      box.dispatchEvent(how === 'paste' ? new ClipboardEvent(how, init) : new DragEvent(how, init))
    },
    { how, name, type, base64: PIXEL },
  )
}

test('one box starts an agent, and loses nothing on the way @browser', async ({
  sandbox,
  openDeck,
}) => {
  const { repo, agent } = sandbox
  repo.configure({ gate: { checks: { released: 'test -e RELEASE' } } })
  repo.commit()
  repo.git('switch', '--quiet', '--create', 'release')
  repo.write('RELEASE', '1.0\n')
  repo.commit()
  repo.git('switch', '--quiet', 'main')
  for (let number = 0; number < 10; number++) repo.git('branch', `topic-${number}`)
  const brief = path.join(sandbox.root, 'brief.md')
  agent.setScript('hotfix', `echo agent-speaks; cp "$WAVEDECK_TASK_FILE" '${brief}'; hold`)
  const deck = await openDeck()
  const { page } = deck

  await test.step('an empty project offers it, and an input method does not send it', async () => {
    await deck.expectBlocked(deck.button('Start'), 'Write something first')
    await deck.prompt.fill('Fix the ')
    await deck.compose('denglu', '登录')
    await page.keyboard.press('Shift+Enter')
    await page.keyboard.type('today')
    await page.reload()
    await expect(deck.prompt).toHaveValue('Fix the 登录\ntoday')
    await expect(deck.dialog).toBeHidden()
  })

  await test.step('images are pasted or dropped, and other files are refused', async () => {
    await give(deck, 'paste', 'before.png', 'image/png')
    await give(deck, 'drop', 'after.png', 'image/png')
    await expect(page.getByRole('img', { name: /^Image/ })).toHaveCount(2)
    await deck.button('Remove image 2').click()
    await give(deck, 'drop', 'notes.pdf', 'application/pdf')
    await expect(deck.alert).toContainText('notes.pdf is not a PNG')
  })

  await test.step('declining consent keeps the text and the choices', async () => {
    await deck.button('Base branch: from main').click()
    await page.getByRole('textbox', { name: 'Filter' }).fill('rele')
    await page.getByRole('menuitemradio', { name: 'release' }).click()
    await page.getByRole('textbox', { name: 'Name' }).fill('hotfix')
    await deck.prompt.press('Enter')
    await expect(deck.dialog).toContainText('test -e RELEASE')
    await deck.button('Cancel').click()
    await expect(deck.prompt).toHaveValue('Fix the 登录\ntoday')
    await deck.button('Start').click()
    await deck.allow()
  })

  await test.step('it works in view, and passes on its checks', async () => {
    await expect(deck.screen).toContainText('agent-speaks')
    await expect(deck.agent).toContainText('from release')
    await agent.holding('hotfix')
    expect(fs.readFileSync(brief, 'utf8')).toMatch(/Fix the 登录\ntoday[^]*\.png/)
    agent.release('hotfix')
    await deck.expectAgent('hotfix', 'passed')
    await expect(deck.scoring).toContainText('test -e RELEASE')
    await expect(deck.scoring).not.toContainText('Merged')
  })

  await test.step('a refusal shows in the box, which keeps its text', async () => {
    await deck.pressShortcut('K')
    await expect(deck.prompt).toBeFocused()
    await expect(deck.prompt).toHaveValue('')
    await deck.prompt.fill('Work on main')
    await deck.button('Where it works: New branch').click()
    await page.getByRole('menuitemradio', { name: 'Existing branch' }).click()
    await deck.button('Branch: Choose…').click()
    await page.getByRole('menuitemradio', { name: 'main' }).click()
    await deck.button('Start').click()
    await expect(deck.alert).toContainText('checked out')
    await expect(deck.prompt).toHaveValue('Work on main')
  })
})

test('agents queue, warn of conflicts, and are killed, rewound and restored', async ({
  sandbox,
  openDeck,
}) => {
  const { repo, agent } = sandbox
  const server = `require('http').createServer((_, reply) => reply.end('up')).listen(process.env.WAVEDECK_PORT, '127.0.0.1')`
  repo.write('server.js', server)
  repo.configure({ subagent: { max_concurrent: 2 }, worktree: { run: 'node server.js' } })
  repo.commit()
  for (const name of ['first', 'second', 'later', 'third'])
    agent.setScript(name, `echo ${name} > README.md; hold`)
  const deck = await openDeck()
  const { page } = deck
  const column = (name: string) => page.getByRole('grid', { name }).locator('.card-top code')

  await deck.spawn('first', 'Reword the title', { isFirst: true })
  await agent.holding('first')
  await deck.spawn('second', 'Shorten the title')
  await agent.holding('second')
  await deck.spawn('later', 'Lengthen the title')
  await deck.spawn('third', 'Translate the title')

  await test.step('a queued agent is hurried, and a running one is killed', async () => {
    await expect(deck.terminals).toContainText('Queued')
    await deck.button('Start next').click()
    await deck.agentRow('first').click()
    await deck.chooseForAgent('Force kill')
    await agent.holding('third')
    expect(isAlive(agent.starts('first')[0].pid)).toBe(false)
    expect(agent.starts('later')).toEqual([])
  })

  await test.step('the overview groups them by who must act', async () => {
    await deck.button('Overview').click()
    await expect(column('To do')).toHaveText(['later', 'first'])
    await expect(column('Working')).toHaveText(['third', 'second'])
    await expect(deck.card('third')).toContainText('Would conflict')
    await deck.card('later').focus()
    await page.keyboard.press('ArrowRight')
    await expect(deck.card('third')).toBeFocused()
    await page.keyboard.press('Enter')
    await expect(deck.section('Conflict radar')).toContainText('README.md')
    agent.release('third')
    await deck.expectAgent('third', 'passed')
  })

  await test.step('its dev server opens on its own port', async () => {
    await page.evaluate(
      () => (window.open = (url) => void (document.body.dataset.opened = String(url))),
    )
    await deck.button('Run the dev server').click()
    await expect(page.locator('body')).toHaveAttribute('data-opened', /^http:/)
    const url = await page.locator('body').getAttribute('data-opened')
    expect(await (await fetch(url)).text()).toBe('up')
    await expect(deck.tab('Server of third')).toHaveAttribute('aria-selected', 'true')
    await deck.button('End this server').click()
  })

  const readme = path.join(agent.starts('third')[0].worktree, 'README.md')
  await test.step('a rewind can itself be undone', async () => {
    const rewind = async (snapshot: number) => {
      await deck.button(`Rewind to snapshot ${snapshot}`).click()
      await deck.button('Rewind', deck.dialog).click()
      await expect(deck.dialog).toBeHidden()
      await expect(deck.scoring).toContainText(`Rewound to snapshot ${snapshot}.`)
    }
    await rewind(1)
    expect(fs.readFileSync(readme, 'utf8')).toBe(repo.read('README.md'))
    await rewind(2)
    expect(fs.readFileSync(readme, 'utf8')).toBe('third\n')
    await expect(deck.section('Snapshots').getByRole('listitem')).toHaveText([
      /^Snapshot 4 Set aside.*Before the rewind to snapshot 2$/,
      /^Snapshot 3 Set aside.*Before the rewind to snapshot 1$/,
      /^Snapshot 2 After a turn/,
      /^Snapshot 1 At the start/,
    ])
    const { stdout } = await sandbox.run(['rewind', 'third'])
    expect(stdout).toMatch(/^Snapshot .*\n1 .*At the start.*\n2 .*After a turn/)
  })

  await test.step('a clean-up is previewed, and the trash gives the work back', async () => {
    const trash = page.getByRole('region', { name: 'Removed worktrees' })
    const entry = (name: string) => trash.getByRole('listitem').filter({ hasText: name })
    await deck.button('Trash').click()
    await expect(page.getByRole('region', { name: 'Disk use' })).toContainText('kept for 7 days')
    await deck.button('Clean up…').click()
    await expect(deck.dialog).toContainText('There is nothing to clean up')
    await deck.dialog.getByText('All that is not under way').click()
    await expect(deck.dialog.getByRole('region', { name: /^To the trash/ })).toContainText('third')
    await expect(deck.dialog.getByRole('region', { name: 'Kept' })).toContainText('second')
    await deck.button('Move to the trash', deck.dialog).click()
    await expect(deck.agents.getByRole('listitem')).toHaveCount(2)
    expect(fs.existsSync(readme)).toBe(false)

    await deck.button('Restore', entry('third')).click()
    await expect(deck.agentRow('third')).toBeVisible()
    expect(fs.readFileSync(readme, 'utf8')).toBe('third\n')
    await deck.button('Delete for good', entry('first')).click()
    await deck.button('Delete for good', deck.dialog).click()
    await expect(trash).toContainText('There is none now')
  })

  await test.step('everything pauses and resumes at once', async () => {
    await deck.button('Pause all').click()
    await deck.expectAgent('second', 'paused')
    await deck.button('Resume all', deck.statusBar).click()
    agent.release('second')
    await deck.expectAgent('second', 'passed')
  })

  await test.step('work that has passed is in review until it is landed', async () => {
    await deck.button('Overview').click()
    await expect(column('For your review')).toContainText(['second'])
    expect((await sandbox.run(['land', 'second'])).code).toBe(0)
    await expect(column('Done')).toHaveText(['second'])
  })

  await test.step('what was done with Git in another program shows on coming back', async () => {
    sandbox.repo.git('reset', '--keep', 'HEAD@{1}')
    await page.evaluate(() => window.dispatchEvent(new Event('focus')))
    await expect(column('For your review')).toContainText(['second'])
  })
})

test('after a crash, an agent has its output and is resumed', async ({
  sandbox,
  openDesktop,
  openDeck,
}) => {
  const { repo, agent } = sandbox
  repo.configure()
  repo.commit()
  agent.setScript('night', 'echo "attempt-$WAVEDECK_ATTEMPT"; hold')
  const { app, page } = await openDesktop([repo.path])
  await new Deck(page).spawn('night', 'Work all night', { isFirst: true })
  await agent.holding('night')
  const kept = () =>
    fs
      .readdirSync(sandbox.wavedeckHome, { recursive: true, encoding: 'utf8' })
      .filter((name) => name.endsWith('scrollback.ansi'))
      .some((name) =>
        fs.readFileSync(path.join(sandbox.wavedeckHome, name), 'utf8').includes('attempt-1'),
      )
  await expect.poll(kept).toBe(true)
  const electron = app.process()
  electron.kill('SIGKILL')
  await expect.poll(() => electron.signalCode).toBe('SIGKILL')

  const deck = await openDeck()
  await deck.agentRow('night').click()
  await expect(deck.screen).toContainText('attempt-1')
  await deck.button('Resume it').click()
  await expect(deck.screen).toContainText('attempt-2')
  agent.release('night')
  await deck.expectAgent('night', 'passed')
})
