import { createServer } from 'vite'

/** Loads the product's source as its build does, for a test that calls it in process. */
export async function openSource() {
  const server = await createServer({
    configFile: false,
    // The build is CommonJS, and this loader is not.
    define: { __filename: 'import.meta.filename' },
    logLevel: 'silent',
    optimizeDeps: { noDiscovery: true },
    server: { middlewareMode: true, ws: false, watch: null },
  })
  return { load: (file: string) => server.ssrLoadModule(`/${file}`), close: () => server.close() }
}
