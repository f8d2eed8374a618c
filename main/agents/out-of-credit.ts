import { resetTimeIn } from './reset-time'

const WANTS_PAYMENT =
  /credits? (are |is )?required|(needs|requires) (usage )?credits|out of (usage credits|credits|extra usage)|extra usage is required|credit balance|credits are depleted|insufficient[_ ](quota|credits?|balance|funds)|spend(ing)? (limit|cap)|exceeded your current quota[^]{0,300}openai/i

/** Services send these with the status of a rate limit, but no wait ends them. */
export function isOutOfCredit(message: string): boolean {
  return WANTS_PAYMENT.test(message) && resetTimeIn(message) === null
}
