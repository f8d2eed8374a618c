/** Agents dress the words up as Markdown: in a list, a quotation or bold. */
const STATED = /^[\s>*_`#-]*test must change[*_`]*\s?[:：](?:[*_`]+(?=\s))?\s*(.+)/i

/** The reasons that an agent's closing message gives for changing a test. */
export function statedReasons(message: string): string[] {
  return message.split('\n').flatMap((line) => STATED.exec(line)?.[1]?.trim() || [])
}
