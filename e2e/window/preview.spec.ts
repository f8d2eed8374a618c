import fs from 'node:fs'
import path from 'node:path'
import { spawned } from '../commands/delivering'
import { expect } from '../support/fixtures'
import { Deck, test } from './deck'

const PAGE = `<main><p>Tags</p><a href="/gone" style="position: fixed; inset: 40px 0 auto; height: 60px">Save</a></main>`
const SERVER = `require('http').createServer((_, reply) => {
  reply.writeHead(200, { 'content-type': 'text/html', 'x-frame-options': 'DENY', 'content-security-policy': "script-src 'none'" })
  reply.end(${JSON.stringify(PAGE)})
}).listen(process.env.WAVEDECK_PORT, '127.0.0.1')`

test('an element of the preview goes to the agent, with a screenshot and a note', async ({
  sandbox,
  openDesktop,
}) => {
  const { repo, agent } = sandbox
  repo.write('server.js', SERVER)
  repo.configure({ worktree: { run: 'node server.js' } })
  repo.commit()
  await spawned(sandbox, 'form', 'Add a form', '')
  const { app, page } = await openDesktop([repo.path])
  const deck = new Deck(page)
  const preview = page.getByRole('region', { name: 'Preview' })
  const inPreview = (code: string) =>
    app.evaluate(({ webContents }, code) => {
      const guest = webContents.getAllWebContents().find((each) => each.getType() === 'webview')
      return guest?.executeJavaScript(code)
    }, code)

  await deck.agentRow('form').click()
  await deck.command('Preview the dev server')
  await deck.allow()
  await expect.poll(() => inPreview('document.body?.innerText')).toContain('Save')
  await expect(page.getByRole('article').first()).toContainText('form.txt')
  const address = await inPreview('location.href')

  await test.step('the page has no bridge, no permissions and no way off its server', async () => {
    expect(await inPreview('[typeof wavedeck, typeof require, typeof process].join()')).toBe(
      'undefined,undefined,undefined',
    )
    expect(await inPreview('Notification.requestPermission()')).toBe('denied')
    const isServed = await app.evaluate(({ webContents }) =>
      webContents
        .getAllWebContents()
        .map(({ session }) => session.protocol.isProtocolHandled('wavedeck')),
    )
    expect(isServed.sort()).toEqual([false, true])

    const wasStopped = app.evaluate(({ webContents }) => {
      const guest = webContents.getAllWebContents().find((each) => each.getType() === 'webview')
      return new Promise((resolve) => {
        guest.once('will-navigate', (event) => resolve(event.defaultPrevented))
        void guest.executeJavaScript(`location.hostname = '127.0.0.1'`)
      })
    })
    expect(await wasStopped).toBe(true)
  })

  await test.step('a click picks, and follows no link', async () => {
    await deck.button('Pick an element').click()
    await expect.poll(() => inPreview(`!!document.querySelector(':popover-open')`)).toBe(true)
    await preview.locator('webview').click({ position: { x: 30, y: 70 } })
    await expect(preview).toContainText('body > main > a')
    expect(await inPreview('location.href')).toBe(address)
  })

  await test.step('afterwards, the page is the user’s to browse', async () => {
    await expect.poll(() => inPreview(`!!document.querySelector(':popover-open')`)).toBe(false)
    await preview.locator('webview').click({ position: { x: 30, y: 70 } })
    await expect.poll(() => inPreview('location.pathname')).toBe('/gone')
  })

  await test.step('the agent gets all three', async () => {
    const told = path.join(sandbox.root, 'told')
    agent.setScript('form', `cp "$WAVEDECK_TASK_FILE" '${told}.tmp'; mv '${told}.tmp' '${told}'`)
    await preview.getByRole('textbox').fill('Make it a button')
    await deck.button('Send', preview).click()
    await expect.poll(() => fs.existsSync(told)).toBe(true)
    const brief = repo.read(told)
    expect(brief).toMatch(/Make it a button[^]*body > main > a[^]*<a href="\/gone"/)
    const image = /[^\s`(@]+\.png/.exec(brief)[0]
    const png = fs.readFileSync(path.resolve(agent.starts('form')[0].worktree, image))
    const outlined = await app.evaluate(({ nativeImage }, base64) => {
      const pixels = nativeImage.createFromBuffer(Buffer.from(base64, 'base64')).toBitmap()
      // Magenta has little green, whichever way round red and blue are stored.
      const isMagenta = (at) => pixels[at] > 100 && pixels[at + 1] < 80 && pixels[at + 2] > 100
      return pixels.filter((_, at) => at % 4 === 0 && isMagenta(at)).length
    }, png.toString('base64'))
    expect(outlined).toBeGreaterThan((await preview.boundingBox()).width)
  })
})
