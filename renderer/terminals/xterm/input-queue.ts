/** Well under the limit of one `terminal.input`. */
const MAX_PIECE_LENGTH = 100_000

const isPlainText = (data: string) => !/\p{Cc}/u.test(data)

/** Sends input one request at a time, so that nothing on the way can reorder it. */
export class InputQueue {
  private readonly waiting: string[] = []
  private isSending = false

  constructor(
    private readonly send: (data: string) => Promise<unknown>,
    private readonly onError: (error: unknown) => void,
  ) {}

  push(data: string): void {
    const last = this.waiting.at(-1)
    // Text is joined to keep up on a slow link. Keys are not: Esc and a letter would read as Alt.
    if (last !== undefined && isPlainText(last) && isPlainText(data)) {
      this.waiting.pop()
      data = last + data
    }
    this.waiting.push(...cut(data))
    if (!this.isSending) void this.drain()
  }

  private async drain(): Promise<void> {
    this.isSending = true
    try {
      for (let data = this.waiting.shift(); data !== undefined; data = this.waiting.shift()) {
        await this.send(data)
      }
    } catch (error) {
      // The remaining input is dropped: with a piece missing, it might run as a different command.
      this.waiting.length = 0
      this.onError(error)
    } finally {
      this.isSending = false
    }
  }
}

function cut(data: string): string[] {
  const pieces: string[] = []
  for (let start = 0; start < data.length;) {
    let end = start + MAX_PIECE_LENGTH
    const splitsSurrogatePair = (data.codePointAt(end - 1) ?? 0) > 0xffff
    if (splitsSurrogatePair) end -= 1
    pieces.push(data.slice(start, end))
    start = end
  }
  return pieces
}
