// Electron's entry for both sides of the launch benchmark. It starts the app at BENCH_APP, or else
// opens an empty window, and prints a line once a frame with BENCH_SELECTOR in it has been drawn.
const { app, BrowserWindow } = require('electron')

const { BENCH_APP, BENCH_SELECTOR } = process.env
const untilDrawn = `(async () => {
  while (!document.querySelector('${BENCH_SELECTOR}')) await new Promise(requestAnimationFrame)
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))
})()`

app.once('browser-window-created', (_event, { webContents }) => {
  webContents.once('dom-ready', async () => {
    await webContents.executeJavaScript(untilDrawn)
    console.log('drawn')
  })
})

if (BENCH_APP) require(BENCH_APP)
else
  app
    .whenReady()
    .then(() => new BrowserWindow({ width: 1440, height: 900 }).loadURL('data:text/html,<p>Empty'))
