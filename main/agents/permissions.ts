import { z } from 'zod'
import { readJsonFile, writeJsonFile } from '../system/json'
import { Emitter } from '../system/lifecycle'

const fileSchema = z.object({ version: z.literal(1), allowed: z.array(z.string()) })

/** What the user has allowed for every agent of a project. It lies outside the repository, which cannot add to it. */
export class ProjectPermissions {
  private loaded: string[] | undefined
  private readonly changed = new Emitter()

  readonly onDidChange = this.changed.event

  constructor(private readonly file: string) {}

  get rules(): string[] {
    this.loaded ??= readJsonFile(this.file, fileSchema)?.allowed ?? []
    return this.loaded
  }

  allow(rule: string): void {
    if (!this.rules.includes(rule)) this.save([...this.rules, rule])
  }

  revoke(rule: string): void {
    this.save(this.rules.filter((each) => each !== rule))
  }

  private save(allowed: string[]): void {
    writeJsonFile(this.file, { version: 1, allowed })
    this.loaded = allowed
    this.changed.fire()
  }
}
