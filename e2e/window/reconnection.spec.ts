import type { WebSocketRoute } from '@playwright/test'
import { CHANGE, expect, planFile, planText } from '../support/fixtures'
import { test } from './deck'

test('a page that loses its server says so, and catches up afterwards @browser @quick', async ({
  host,
  sandbox,
  openDeck,
}) => {
  test.skip(host !== 'browser', 'Only a browser has a connection to lose.')
  sandbox.repo.plan([{ id: 'STORE', wave: 0 }])
  const deck = await openDeck()

  let isReachable = true
  let link: WebSocketRoute[] = []
  await deck.page.routeWebSocket(/socket$/, async (socket) => {
    if (isReachable) link = [socket.connectToServer(), socket]
    else await socket.close()
  })
  await deck.page.reload()
  await deck.openShell()
  await deck.enter(
    'echo waiting-$((6 * 7)); until [ -e go ]; do sleep 0.05; done; echo missed-$((6 * 7))',
  )
  await expect(deck.screen).toContainText('waiting-42')

  isReachable = false
  await Promise.all(link.map((end) => end.close()))
  await expect(deck.alert).toContainText('Reconnecting')
  sandbox.repo.write('go', '')
  sandbox.repo.write(planFile(), planText(CHANGE, [{ id: 'RENAMED', wave: 0 }]))

  isReachable = true
  await expect(deck.alert).toBeHidden()
  await deck.expectWave(0, ['RENAMED'])
  await expect(deck.screen).toContainText('missed-42')
  await deck.enter('echo back-$((6 * 7))')
  await expect(deck.screen).toContainText('back-42')
})
