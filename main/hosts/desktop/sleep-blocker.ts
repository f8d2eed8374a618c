import { powerSaveBlocker } from 'electron'

/** Keeps the machine from sleeping. The display may still turn off. */
export class SleepBlocker {
  private id: number | undefined

  set(isNeeded: boolean): void {
    if (isNeeded) {
      this.id ??= powerSaveBlocker.start('prevent-app-suspension')
    } else if (this.id !== undefined) {
      powerSaveBlocker.stop(this.id)
      this.id = undefined
    }
  }
}
