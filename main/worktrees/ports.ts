import type { Disposable } from '../system/lifecycle'
import { reservePort } from '../system/loopback'
import type { Job } from '../tasks/job'

/** Each job's own port. It stays the same from one start to the next, and its dev server uses it too. */
export class JobPorts implements Disposable {
  private readonly ports = new Map<Job, ReturnType<typeof reservePort>>()

  async portOf(job: Job): Promise<number> {
    const reservation = this.ports.get(job) ?? reservePort()
    this.ports.set(job, reservation)
    return (await reservation).port
  }

  release(job: Job): void {
    void this.ports.get(job)?.then((reservation) => reservation.dispose())
    this.ports.delete(job)
  }

  dispose(): void {
    for (const job of this.ports.keys()) this.release(job)
  }
}
