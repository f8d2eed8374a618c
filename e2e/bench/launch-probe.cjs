// Electron's entry for both sides of the launch benchmark. It starts the app at BENCH_APP, or else
// opens an empty window, and prints the time at which a frame with BENCH_SELECTOR in it was painted.
const { app, BrowserWindow } = require('electron')

const { BENCH_APP, BENCH_SELECTOR } = process.env
const whenPainted = `(async () => {
  const until = async (find) => {
    while (!find()) await new Promise(requestAnimationFrame)
    return find()
  }
  await until(() => document.querySelector('${BENCH_SELECTOR}'))
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))
  const drawn = performance.now()
  const first = await until(() => performance.getEntriesByName('first-contentful-paint')[0])
  return performance.timeOrigin + Math.max(drawn, first.startTime)
})()`

app.once('browser-window-created', (_event, { webContents }) => {
  // Unlike the page's own method, its frame's does not wait for the load to end.
  webContents.once('dom-ready', async () => {
    console.log(`painted at ${await webContents.mainFrame.executeJavaScript(whenPainted)}.`)
  })
})

if (BENCH_APP) require(BENCH_APP)
else
  app
    .whenReady()
    .then(() => new BrowserWindow({ width: 1440, height: 900 }).loadURL('data:text/html,<p>Empty'))
