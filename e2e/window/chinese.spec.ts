import { CHANGE, expect } from '../support/fixtures'
import { Deck, test } from './deck'
import { catchNotifications } from './notifications'

test('the window speaks Chinese, for the engine too, and remembers it @browser', async ({
  sandbox,
  openDeck,
}) => {
  sandbox.repo.plan(
    [
      { id: '01-A', wave: 1, items: ['Tests pass (verify: `exit 3`)'] },
      { id: '02-B', wave: 2, dependencies: ['01-A'] },
      { id: '03-C', wave: 1, items: ['It ends (verify: `sleep 60`)'] },
    ],
    { config: { gate: { max_rounds: 1, max_paralel: 1, timeout_seconds: 5 } } },
  )
  await sandbox.run(['apply', 'add-tags'])
  const deck = await openDeck()
  const { page } = deck
  await deck.prefer('中文')

  await expect(page.locator('html')).toHaveAttribute('lang', 'zh-CN')
  await expect(page.getByText('第 1 轮未达标：exit 3 的退出码为 3').first()).toBeVisible()
  await expect(deck.card('03-C')).toContainText(/sleep 60 在 [\d.]+ 秒后超时/)
  await expect(page.getByText('被未通过的 01-A 阻塞').first()).toBeVisible()
  await expect(page.getByText(/键 .*max_paralel.* 无法识别/).first()).toBeVisible()

  await deck.pressShortcut('Comma')
  const rounds = page.getByRole('group', { name: 'gate.max_rounds' })
  await rounds.getByRole('textbox').fill('0')
  await page.keyboard.press('Enter')
  await expect(rounds.getByRole('alert')).toContainText('必须是介于 1 和 100 之间的整数')
  await page.keyboard.press('Escape')
  await page.getByRole('navigation').getByRole('button', { name: 'add-tags' }).click()

  await page.reload()
  await page.getByRole('button', { name: '偏好设置' }).click()
  await page.getByRole('menuitemradio', { name: 'English' }).click()
  await expect(page.getByText('Blocked by 01-A, which has not passed').first()).toBeVisible()
})

test('a failure is wholly Chinese in its notification and the report, and English in JSON', async ({
  sandbox,
  openDesktop,
}) => {
  const { repo } = sandbox
  repo.plan([{ id: '01-A', wave: 1, name: '存储', items: ['保存标签'], script: 'touch 保存' }], {
    config: { language: 'zh', gate: { max_rounds: 1, checks: { 测试: 'test ! -e 保存' } } },
  })
  const { app, page } = await openDesktop([repo.path])
  await catchNotifications(app)
  await new Deck(page).prefer('中文')
  await app.evaluate(({ BrowserWindow }) => {
    BrowserWindow.getAllWindows()[0].isFocused = () => false
  })

  await sandbox.run(['apply', CHANGE])
  await expect
    .poll(() => app.evaluate(() => globalThis.notifications.map(({ body }) => body)))
    .toEqual(['第 1 轮未达标：`test ! -e 保存` 的退出码为 1'])

  await sandbox.run(['checklist', CHANGE])
  const report = repo.read(`.cc-spec/changes/${CHANGE}/checklist-result.md`)
  expect(report).toContain('的退出码为 1')
  expect(report.replaceAll(CHANGE, '').replace(/`.*?`|01-A|\[x\]|提交 \w{7}/g, '')).not.toMatch(
    /[a-z]/i,
  )

  const [{ reason }] = JSON.parse((await sandbox.run(['status', '--json'])).stdout)
  expect(reason).toBe('Fell short in round 1: `test ! -e 保存` exited with 1')
})
