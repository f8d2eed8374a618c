import { msg, type Message } from '#contract/message'
import type { MessageKey } from '#contract/messages/keys'
import { someOf } from '../../system/text'

type Guess<Key = MessageKey> = Key extends `import.guess.${infer Name}` ? Name : never

const MAX_NAMED = 8

/** One message for each guess that has subjects. */
export function guessMessages(guesses: Partial<Record<Guess, Message[]>>): Message[] {
  return (Object.entries(guesses) as [Guess, Message[]][])
    .filter(([, subjects]) => subjects.length > 0)
    .map(([guess, subjects]) =>
      msg(`import.guess.${guess}`, { subjects: someOf(subjects, MAX_NAMED) }),
    )
}
