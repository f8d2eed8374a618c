import { messageOf } from '../system/problem'
import type { HelperReply, HelperRequest } from './helper'
import { invoke } from './invoke'
import { invokeShared } from './shared-process'

function reply(message: HelperReply): void {
  // The callback takes the error of a parent that has gone.
  process.send?.(message, () => undefined)
}

// Only the parent can write to this channel. Without it, the helper ends with its last Git.
process.on('message', ({ id, call }: HelperRequest) => {
  const answer = call.answerEnd ? invokeShared(call, call.answerEnd) : invoke(call)
  answer.then(
    (result) => reply({ id, result }),
    (error: unknown) => reply({ id, error: messageOf(error) }),
  )
})
reply('ready')
