import http from 'node:http'
import { text } from 'node:stream/consumers'
import type { HookEndpoint } from './hook-server'

/** Calls the hook endpoint from a process of ours. Not with `fetch`, which gives up on an answer after five minutes. */
export function postToHook(
  { url, token }: Pick<HookEndpoint, 'url' | 'token'>,
  body: object,
  signal?: AbortSignal,
): Promise<string> {
  const options = { method: 'POST', agent: false, headers: { authorization: `Bearer ${token}` } }
  return new Promise((resolve, reject) => {
    const request = http.request(url, { ...options, signal }, (response) => {
      if (response.statusCode === 200) resolve(text(response))
      else reject(new Error(`It answered with status ${response.statusCode}.`))
    })
    request.on('error', reject).end(JSON.stringify(body))
  })
}
