import { COMMIT_LINE } from '../merge/commit-wording'
import { plainText } from '../system/text'

/** An agent's closing message as a person should read it: without the line that only words its commit. */
export function closingSummary(message: string): string {
  return plainText(message).replace(COMMIT_LINE, '').trim()
}
