import { CHANGE, expect, isAlive, test } from '../support/fixtures'

test('a crashed page comes back by itself, and its agents never notice', async ({
  sandbox,
  openDesktop,
}) => {
  sandbox.repo.plan([{ id: '01-A', wave: 1, script: 'echo "Half way"; hold' }])
  const { app, page } = await openDesktop([sandbox.repo.path])
  await expect(page.locator('[data-task="01-A"]')).toBeVisible()
  const apply = sandbox.start(['apply', CHANGE])
  await sandbox.agent.holding('01-A')

  // Playwright cannot drive a page that has crashed, so the main process looks at it.
  await app.evaluate(({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0]
    const reloaded = new Promise((resolve) => webContents.once('did-finish-load', resolve))
    process.kill(webContents.getOSProcessId(), 'SIGKILL')
    return reloaded.then(() => undefined)
  })
  const shown = () =>
    app.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows()[0].webContents.executeJavaScript('document.body.innerText'),
    )
  await expect.poll(shown).toContain('Half way')
  expect(isAlive(sandbox.agent.starts()[0].pid)).toBe(true)

  sandbox.agent.release('01-A')
  expect((await apply.finished).code).toBe(0)
  expect(sandbox.agent.starts()).toHaveLength(1)
})
