import type { Conversation } from './conversation'
import type { StepContext, Step } from './steps'

const DEFAULT_CURRENCY = 'EUR'

const QUESTION = {
  question: 'Which currency should amounts be shown in?',
  header: 'Currency',
  multiSelect: false,
  options: [
    { label: 'Euros (EUR)', description: '€1,234.56' },
    { label: 'US dollars (USD)', description: '$1,234.56' },
    { label: 'Pounds (GBP)', description: '£1,234.56' },
  ],
}

/** Asks until the answer names a currency. With nobody there, it does not ask. */
export const askForCurrency: Step = ({ conversation, interactive }) => {
  if (!interactive || answeredCurrency(conversation)) return undefined
  const text = hasAsked(conversation)
    ? 'I could not find a currency in that. Pick one, or type a three-letter code such as CHF.'
    : 'The task leaves the currency open, and that is for you to decide.'
  return { text, tool: 'AskUserQuestion', input: { questions: [QUESTION] } }
}

export function fillInCurrency(draft: string, scene: StepContext): string {
  return draft.replaceAll('{{currency}}', answeredCurrency(scene.conversation) ?? DEFAULT_CURRENCY)
}

function hasAsked({ calls }: Conversation): boolean {
  return calls.some((call) => call.tool === 'AskUserQuestion' && !call.failed)
}

function answeredCurrency({ calls }: Conversation): string | undefined {
  return calls
    .filter((call) => call.tool === 'AskUserQuestion' && !call.failed)
    .map((call) => currencyIn(answerIn(call.result)))
    .find(Boolean)
}

/** Claude Code reports an answer as `"question"="answer"`, amid words of its own. */
function answerIn(result: string): string {
  return /"="([^"]*)"/.exec(result)?.[1] ?? ''
}

/** A code counts in capitals, or alone: `try` and `all` are codes too. */
export function currencyIn(answer: string): string | undefined {
  const codes = Intl.supportedValuesOf('currency')
  const candidates = [answer.trim().toUpperCase(), ...answer.split(/[^A-Za-z]+/)]
  return candidates.find((word) => codes.includes(word))
}
