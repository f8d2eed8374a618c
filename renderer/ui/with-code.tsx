import { BOLD } from '#contract/message'

/** As in Markdown, a run of backticks is closed by a run of the same length. */
const CODE_SPAN = /(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)/s

function splitAtCode(text: string): string[] {
  // `split` gives text, backticks and code in turn.
  return withoutBold(text)
    .split(CODE_SPAN)
    .filter((_, index) => index % 3 !== 1)
}

/** What an agent has set in bold is quoted without its asterisks. Code keeps them. */
function withoutBold(text: string): string {
  const isInCode = (at: number) => text.slice(0, at).split('`').length % 2 === 0
  return text.replace(BOLD, (whole, words: string, at: number) => (isInCode(at) ? whole : words))
}

/** Text in which `backticks` mark code. */
export function WithCode({ text }: { text: string }) {
  return splitAtCode(text).map((part, index) =>
    index % 2 === 1 ? <code key={index}>{part}</code> : part,
  )
}

/** For a `title`, which can only hold plain text. */
export function withoutBackticks(text: string): string {
  return splitAtCode(text).join('')
}
