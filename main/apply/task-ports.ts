import type { Disposable } from '../system/lifecycle'
import { reservePort } from '../system/loopback'

/** Each task's own port. It stays the same from one start to the next, and its dev server uses it too. */
export class TaskPorts implements Disposable {
  private readonly ports = new Map<string, ReturnType<typeof reservePort>>()

  async portOf(change: string, task: string): Promise<number> {
    const key = `${change}/${task}`
    const reservation = this.ports.get(key) ?? reservePort()
    this.ports.set(key, reservation)
    return (await reservation).port
  }

  release(change: string, task: string): void {
    this.free(`${change}/${task}`)
  }

  dispose(): void {
    for (const key of this.ports.keys()) this.free(key)
  }

  private free(key: string): void {
    void this.ports.get(key)?.then((reservation) => reservation.dispose())
    this.ports.delete(key)
  }
}
