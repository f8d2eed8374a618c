// Electron's entry for a launch whose first screen is looked at, which Playwright comes too late for.
// It starts the app at PROBED_APP, and prints the cards that the page came with, and those of the live board.
const { app } = require('electron')

const describe = `(async () => {
  const cards = () => [...document.querySelectorAll('.card')].map((card) => {
    const { left, top, width } = card.getBoundingClientRect()
    const text = (selector) => card.querySelector(selector).textContent
    const place = [left, top, width].map(Math.round)
    return { title: text('.card-title'), reason: text('.card-reason'), state: card.dataset.state, place }
  })
  const first = cards()
  while (!document.querySelector('.card:not([inert] *)')) await new Promise(requestAnimationFrame)
  return JSON.stringify({ first, live: cards() })
})()`

app.once('browser-window-created', (_event, { webContents }) => {
  webContents.once('dom-ready', async () => {
    console.log(`cards: ${await webContents.mainFrame.executeJavaScript(describe)}`)
  })
})

require(process.env.PROBED_APP)
