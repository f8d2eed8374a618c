import { once } from 'node:events'
import http from 'node:http'
import { CHANGE, expect } from '../support/fixtures'
import { test } from './deck'

/** Stands for a dev server's preview, and for any address that an agent may write. */
async function otherSite(sandbox) {
  const requests: string[] = []
  const server = http.createServer((request, response) => {
    requests.push(request.url)
    response.end('A preview')
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  sandbox.onDispose(() => server.close().closeAllConnections())
  return { url: `http://127.0.0.1:${server.address().port}`, requests }
}

test('what agents write stays text, loads nothing and cannot reach the bridge @browser @quick', async ({
  sandbox,
  openDeck,
  host,
}) => {
  const site = await otherSite(sandbox)
  const markup = `<img src=${site.url}/tag onerror=window.reached=1>`
  const script = `echo '${markup}'; echo a > '<b>name.txt'; hold`
  sandbox.repo.plan([{ id: '01-A', wave: 0, name: `Show ${markup}`, items: [markup], script }])
  const proposal = [
    markup,
    `![a chart](${site.url}/image)`,
    `<iframe src="${site.url}/frame"></iframe><script>window.reached = 1</script>`,
    `<link rel="stylesheet" href="${site.url}/style">`,
    '[a script](javascript:window.reached=1) and [a file](file:///no/such/file)',
  ]
  sandbox.repo.write(`.cc-spec/changes/${CHANGE}/proposal.md`, proposal.join('\n\n'))
  const deck = await openDeck()
  const { page } = deck
  const planted = page.locator(`[src^="${site.url}/"], iframe, a[href^="javascript"]`)

  await test.step('a title, an item and terminal output', async () => {
    await deck.run()
    await sandbox.agent.holding('01-A')
    await deck.card('01-A').click()
    await expect(deck.card('01-A')).toContainText('<img src=')
    await expect(deck.screen).toContainText('<img src=')
    await expect(deck.scoring).toContainText('<img src=')
    await expect(planted).toHaveCount(0)
  })

  await test.step('Markdown', async () => {
    await deck.showView('Documents')
    const shown = page.locator('.markdown')
    await expect(shown).toContainText('<script>window.reached = 1</script>')
    await shown.getByText('a script').click()
    await expect(shown.locator('a:not([href^="http:"])')).toHaveCount(0)
    await expect(planted).toHaveCount(0)
    expect(await page.evaluate(() => window.reached)).toBeUndefined()
  })

  await test.step('the page itself may load nothing from elsewhere', async () => {
    const attempt = (url) => fetch(url, { mode: 'no-cors' }).then(String, () => 'refused')
    expect(await page.evaluate(attempt, `${site.url}/fetch`)).toBe('refused')
    expect(site.requests).toEqual([])
  })

  if (host !== 'browser') return

  await test.step('another local page is refused, even with the token', async () => {
    const preview = await page.context().browser().newPage()
    await preview.goto(site.url)
    const connect = (url) =>
      new Promise((resolve) => {
        const socket = new WebSocket(url)
        socket.onopen = () => resolve('open')
        socket.onerror = () => resolve('refused')
      })
    const address = new URL('socket', page.url()).href.replace('http', 'ws')
    expect(await preview.evaluate(connect, address)).toBe('refused')
    expect(await page.evaluate(connect, address)).toBe('open')
  })
})
