import type { PickedElement } from '#contract/preview'

/** What the agent is told after the user's note. The page wrote all of it, so it is quoted as code. */
export function describeElement({ url, selector, html }: PickedElement): string {
  const quoted = `Address: ${url}\nSelector: ${selector}\n${html}`
  const longest = Math.max(2, ...(quoted.match(/`+/g) ?? []).map(({ length }) => length))
  const fence = '`'.repeat(longest + 1)
  return `This is about an element of the running page, which the screenshot outlines:\n\n${fence}\n${quoted}\n${fence}`
}
