import fs from 'node:fs'
import path from 'node:path'
import { isInside } from '../../system/files'

const FOLDER = path.join(__dirname, '..', 'renderer')

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.woff2': 'font/woff2',
}

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  // xterm styles its rows with style elements.
  "style-src 'self' 'unsafe-inline'",
  "font-src 'self' data:",
  "img-src 'self' data:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ')

export interface RendererFile {
  body: Buffer
  headers: Record<string, string>
}

/** A file of the built page, with the headers that both hosts send. `name` is a URL path without its first slash. */
export function readRendererFile(name: string): RendererFile | undefined {
  const file = path.join(FOLDER, name || 'index.html')
  const type = CONTENT_TYPES[path.extname(file)]
  if (!type || !isInside(FOLDER, file)) return undefined
  const body = fs.existsSync(file) ? fs.readFileSync(file) : undefined
  const headers = {
    'content-type': type,
    'content-security-policy': POLICY,
    'x-content-type-options': 'nosniff',
    // In a browser the address holds the token.
    'referrer-policy': 'no-referrer',
  }
  return body && { body, headers }
}
