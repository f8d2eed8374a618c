import type { Locator } from '@playwright/test'
import { commitFile } from '../commands/delivering'
import { CHANGE, expect, isAlive, planFile } from '../support/fixtures'
import { GitHub } from '../support/forges/github'
import { test } from './deck'
import { CHECKS, work, writeShop } from './shop'

const PROVED = /Proved: the checks pass.*the old tests hold.*the new tests work\./

const colourOf = (icon: Locator) => icon.evaluate((element) => getComputedStyle(element).color)

test('proved work says what was proved, from its card to its landing @browser', async ({
  sandbox,
  openDeck,
}) => {
  const { repo } = sandbox
  writeShop(repo)
  repo.plan([{ id: 'SALE', wave: 0, script: work.honest }], {
    config: { gate: { checks: CHECKS } },
  })
  const deck = await openDeck()
  const verdict = deck.section('Verdict')
  await deck.run()
  await deck.expectState('SALE', 'finished')

  await expect(deck.card('SALE')).toContainText(PROVED)
  await expect(verdict).toContainText(PROVED)

  await test.step('the panel starts with a row for each proof', async () => {
    await deck.card('SALE').click()
    await expect(deck.scoring.getByRole('tabpanel').getByRole('heading').first()).toHaveText(
      'VerdictProved',
    )
    await expect(verdict.getByRole('listitem')).toHaveText([
      /^Sound commitProved/,
      /^Work was doneProved/,
      /^ChecksProved1 check passed on a clean checkout, with 3 tests/,
      /^Old tests holdProvedThe 2 tests of the base pass/,
      /^New tests workProvedWith src\/discount\.js:2 broken, “a large order is cheaper” fails/,
    ])
    await deck.proof('Checks').getByText('1 run').click()
    await expect(deck.proof('Checks').getByRole('button', { name: '3 tests passed' })).toBeVisible()

    const mutation = deck.proof('New tests work')
    await mutation.getByText(/^\d runs?$/).click()
    await expect(deck.button('Run again', mutation)).toHaveCount(0)
    await mutation.getByRole('button', { name: '1 failed' }).last().click()
    await expect(deck.dialog).toContainText('ERR_ASSERTION')
    await deck.button('Close').click()
  })

  await test.step('an edit of the plan outdates it', async () => {
    const plan = repo.read(planFile())
    repo.write(planFile(), `${plan}- [ ] Implement coupons\n`)
    await expect(deck.scoring.getByRole('note')).toContainText(
      'its items or the checks have changed',
    )
    await expect(deck.card('SALE')).toContainText('Proved, outdated')
    await expect(deck.item('coupons')).not.toContainText('self-reported')
    repo.write(planFile(), plan)
    await expect(deck.scoring.getByRole('note')).toBeHidden()
  })

  await deck.button('Land in main').click()
  await expect(deck.dialog).toContainText(PROVED)
  await deck.button('Land', deck.dialog).click()
  await expect(deck.dialog).toContainText('Landed in main')
  await expect(deck.dialog.getByRole('listitem')).toHaveText([
    /passes on exactly this code/,
    PROVED,
  ])
})

test('work that no check ran on is called unchecked, and is not green', async ({
  sandbox,
  openDeck,
}) => {
  sandbox.repo.plan([
    { id: 'BARE', wave: 0 },
    { id: 'SHOWN', wave: 1, items: ['Implement it (verify: `test -e SHOWN.txt`)'] },
  ])
  const deck = await openDeck()
  await deck.run()
  await deck.expectState('SHOWN', 'finished')

  const unchecked = deck
    .card('BARE')
    .getByRole('img', { name: 'Merged into the change, unchecked' })
  const proved = deck
    .card('SHOWN')
    .getByRole('img', { name: 'Merged into the change', exact: true })
  await expect(deck.card('BARE')).toContainText('Unchecked: no check ran.')
  expect(await colourOf(unchecked)).not.toBe(await colourOf(proved))
  await expect(deck.section('Verdict').getByRole('listitem')).toHaveText([
    /^UncheckedBARE/,
    /^ProvedSHOWN/,
  ])

  await deck.card('BARE').click()
  await expect(deck.proof('Checks')).toContainText('Not proved')
  await expect(deck.section('Rounds')).toContainText('Unchecked')

  await deck.button('Score the change').click()
  await expect(deck.dialog.getByRole('listitem').filter({ hasText: 'BARE' })).toContainText(
    'Unchecked',
  )
  await deck.button('Done').click()
  await deck.button('Land in your branch…', deck.nextStep).click()
  await expect(deck.dialog).toContainText(/UncheckedBARE/)
})

test('a check that fails on the result shows in scoring, and stops a pull request and a landing', async ({
  sandbox,
  openDeck,
}) => {
  const { repo } = sandbox
  repo.plan([{ id: 'STORE', wave: 0 }])
  await sandbox.run(['apply', CHANGE])
  const gitHub = await GitHub.start(sandbox)
  repo.configure({ gate: { checks: { late: 'echo missing-$((6 * 7)); test ! -e STORE.txt' } } })
  commitFile(sandbox, 'newer.txt', 'newer\n')
  const deck = await openDeck()

  await test.step('scoring asks before it runs the new check', async () => {
    await deck.button('Score the change').click()
    await deck.button('Allow and continue').click()
    await expect(deck.dialog).toContainText(`${CHANGE} did not pass`)
    await expect(deck.dialog.getByRole('region')).toContainText('exited with 1')
    await deck.button('Done').click()
  })

  await test.step('a pull request that is pushed anyway says so', async () => {
    await deck.button('Pull request').click()
    await expect(deck.dialog.getByRole('list', { name: 'What was proved' })).toContainText(
      'Unchecked',
    )
    await deck.button('Push and open').click()
    await expect(deck.dialog).toContainText(/so nothing was pushed.*missing-42/)
    expect(gitHub.branches()).toEqual(['main'])
    await deck.button('Push without checks').click()
    await expect(deck.dialog.getByRole('region', { name: 'Verdict' })).toContainText(
      /On this code, .* exited with 1/,
    )
    await deck.button('Close').click()
  })

  await deck.button('Land in main').click()
  await deck.button('Land', deck.dialog).click()
  const failure = deck.dialog.getByRole('region', { name: 'A check that failed' })
  await expect(failure).toContainText(/so main was not moved.*missing-42/)
  await expect(failure).not.toContainText('wavedeck sync')
  await expect(deck.button('Update from main', deck.dialog)).toBeVisible()
  expect(repo.exists('STORE.txt')).toBe(false)

  await deck.button('Land without checks').click()
  await expect(deck.dialog).toContainText(/Landed in main.*exited with 1/)
  expect(repo.exists('STORE.txt')).toBe(true)
})

test('a pull request that is cancelled during its checks pushes nothing', async ({
  sandbox,
  openDeck,
}) => {
  const { repo, agent } = sandbox
  const pidFile = repo.file('../check.pid')
  repo.plan([{ id: 'STORE', wave: 0 }])
  await sandbox.run(['apply', CHANGE])
  const gitHub = await GitHub.start(sandbox)
  repo.configure({
    gate: { checks: { slow: `echo $$ > '${pidFile}'; ${agent.holdCommand('slow')}` } },
  })
  const deck = await openDeck()

  await deck.button('Pull request').click()
  await deck.button('Push and open').click()
  await deck.button('Allow and continue').click()
  await agent.holding('slow')
  await expect(deck.dialog.getByRole('status')).toContainText('Checking the code')
  await deck.button('Cancel').click()
  await expect.poll(() => isAlive(Number(repo.read(pidFile)))).toBe(false)

  // A landing waits for its turn behind the cancelled request, so by its end that one is over.
  expect(await sandbox.run(['land', CHANGE, '--skip-checks'])).toMatchObject({ code: 0 })
  expect(gitHub.pullRequests).toEqual([])
  expect(gitHub.remote.git('branch', '--list', `*${CHANGE}`)).toBe('')
})

test('an agent whose base fails waits in the inbox, with the log, until it is run anyway', async ({
  sandbox,
  openDeck,
}) => {
  const { repo, agent } = sandbox
  repo.configure({ gate: { checks: { test: 'echo lacks-$((6 * 7)); test -e mend.txt' } } })
  repo.commit()
  const deck = await openDeck()
  await deck.spawn('mend', 'Mend the check', { isFirst: true })
  await expect(deck.scoring.getByRole('button', { name: 'Open the log' })).toBeVisible()

  await deck.pressShortcut('B')
  await expect(deck.inbox).toContainText('Not started: on its base')
  await deck.inbox.getByRole('button', { name: 'Open the log' }).click()
  await expect(deck.dialog).toContainText('lacks-42')
  await deck.button('Close').click()
  expect(agent.starts()).toEqual([])

  await deck.button('Run anyway', deck.inbox).click()
  await deck.expectAgent('mend', 'passed')
  await expect(deck.button('Review the changes', deck.inbox)).toBeVisible()
})

test('the set-up dialog tries its commands on a clean checkout, and only when asked', async ({
  sandbox,
  openDeck,
}) => {
  const { repo } = sandbox
  const ran = repo.file('../ran')
  writeShop(repo)
  repo.write(
    'package.json',
    JSON.stringify({ type: 'module', scripts: { test: `touch '${ran}'; node --test` } }),
  )
  repo.commit()
  repo.write('uncommitted.txt', 'only here')
  const deck = await openDeck()
  const field = (name: string) => deck.dialog.getByRole('textbox', { name })
  const results = deck.dialog.getByRole('region', { name: 'Trial run' }).getByRole('listitem')

  await deck.command('set up')
  await expect(field('Command of check 1')).toHaveValue(/npm (run )?test/)
  await field('Set-up command').fill('echo made > made.txt')
  await deck.button('Add a check').click()
  await field('Name of check 2').fill('files')
  await deck.expectBlocked(deck.button('Try the checks'), 'Give each check a command')
  await field('Command of check 2').fill('cat made.txt uncommitted.txt')
  expect(repo.exists(ran)).toBe(false)

  await deck.button('Try the checks').click()
  await expect(results).toHaveText([/exit 0.*2 tests passed/, /exit 1.*made\n.*No such file/])
  expect([ran, 'made.txt', '.cc-spec/config.yaml'].map((file) => repo.exists(file))).toEqual([
    true,
    false,
    false,
  ])

  await field('Set-up command').fill('echo broken-$((6 * 7)); exit 9')
  await expect(results).toHaveCount(0)
  await deck.button('Try the checks').click()
  await expect(results).toHaveText([/exit 9.*broken-42/])
})
