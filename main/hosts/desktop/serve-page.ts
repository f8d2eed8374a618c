import { protocol } from 'electron'
import { readRendererFile } from '../workspace/renderer-files'
import type { FirstScreen } from './last-screen/file'
import { isOurPage, SCHEME } from './security'

/** Chromium's code for a missing file. */
const NOT_FOUND = -6
const NAMED_FILE = /(?<="\.\/)[^"]+\.(js|css|woff2)(?=")/g

/**
 * Serves the page from a scheme of our own, which unlike `file:` can read nothing else on the disk. Its first
 * load comes with `screen` in it. Resolves once that load has got all the files that the page names.
 */
export function servePage(screen: FirstScreen | undefined): Promise<void> {
  let awaited: Set<string> | undefined
  return new Promise((resolve) => {
    // Its successor, `protocol.handle`, would load Node's whole `fetch` before the first byte.
    protocol.registerBufferProtocol(SCHEME, ({ url }, answer) => {
      const name = new URL(url).pathname.slice(1)
      const file = isOurPage(url) ? readRendererFile(name) : undefined
      let data = file?.body
      if (data && !awaited) {
        const page = screen ? withDelayedScript(String(data)) : String(data)
        awaited = new Set(page.match(NAMED_FILE))
        data = Buffer.from(screen ? withScreen(page, screen) : page)
      }
      answer(file ? { data, headers: file.headers } : { error: NOT_FOUND })
      awaited?.delete(name)
      if (awaited?.size === 0) resolve()
    })
  })
}

/** Running the app's script would hold up the first paint. */
function withDelayedScript(page: string): string {
  return page.replace(
    /<script type="module" crossorigin src=("[^"]+")>/,
    '<script type="module" src="./after-paint.js" data-main=$1>',
  )
}

function withScreen(page: string, { html, lang }: FirstScreen): string {
  return page
    .replace('lang="en"', `lang="${lang}"`)
    .replace('<div id="root">', (root) => root + html)
}
