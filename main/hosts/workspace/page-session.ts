import { z } from 'zod'
import type { AppEvent } from '#contract/events'
import { msg } from '#contract/message'
import { engineRequests, type HostMethod } from '#contract/requests'
import type { Reply } from '#contract/wire'
import {
  dispatch,
  failure,
  malformed,
  type Connection,
  type Handlers,
} from '../../engine/connection'
import { Emitter, type Disposable } from '../../system/lifecycle'
import { refusal } from '../../system/problem'
import type { Workspace } from './workspace'

const HANDLERS: Handlers<HostMethod, Workspace> = {
  'app.get': (_params, workspace) => workspace.view(),
  'preferences.set': (preferences, workspace) => workspace.setPreferences(preferences),
  'folder.choose'(_params, { host }) {
    if (!host.chooseFolder)
      throw refusal(msg('browser.noFolderPicker'), msg('browser.noFolderPicker.remedy'))
    return host.chooseFolder()
  },
  'project.open': async ({ folder, movedFrom }, workspace) => ({
    project: await workspace.open(folder, movedFrom),
  }),
  'project.peek': ({ project }, workspace) => workspace.peek(project),
  'project.activate': ({ project }, workspace) => workspace.activate(project),
  'project.close': ({ project }, workspace) => workspace.close(project),
  'recent.forget': ({ project }, workspace) => workspace.forget(project),
  'demo.open': async (_params, workspace) => ({ project: await workspace.openDemo() }),
  'view.set': ({ inView }, workspace) => workspace.setInView(inView),
  'reveal.done': (_params, workspace) => workspace.reveal(null),
  'menu.set': (menu, { host }) => host.menu?.set(menu),
  'command.install'(_params, { host }) {
    if (!host.installCommand) throw refusal(msg('browser.cannotInstall'))
    return host.installCommand()
  },
  'preview.pick'(_params, { host }) {
    if (!host.preview) throw refusal(msg('preview.closed'))
    return host.preview.pick()
  },
  'preview.cancelPick': (_params, { host }) => host.preview?.cancel(),
  async 'doctor.run'(_params, workspace) {
    const { runDoctor } = await import('../../engine/doctor')
    return runDoctor(await workspace.environment)
  },
}

const addressSchema = z.object({ project: z.string() })

/** One load of the page. It answers the host's requests, and passes the rest to the project that they name. */
export class PageSession implements Disposable {
  private readonly connections = new Map<string, Connection>()
  private readonly events = new Emitter<AppEvent>()
  private readonly subscription: Disposable
  private readonly menuChoices: Disposable | undefined

  readonly onEvent = this.events.event

  constructor(private readonly workspace: Workspace) {
    this.subscription = workspace.onDidChange(() => {
      for (const root of this.connections.keys()) if (!workspace.isOpen(root)) this.disconnect(root)
      this.events.fire({ type: 'app.updated', view: workspace.view() })
    })
    this.menuChoices = workspace.host.menu?.onDidChoose((command) =>
      this.events.fire({ type: 'menu.chosen', command }),
    )
  }

  async call(method: string, params: unknown): Promise<Reply> {
    if (!Object.hasOwn(engineRequests, method))
      return dispatch(HANDLERS, { method, params }, this.workspace)
    const address = addressSchema.safeParse(params)
    if (!address.success) return malformed(method, address.error)
    try {
      return await this.connectionTo(address.data.project).call(method, params)
    } catch (error) {
      return failure(error)
    }
  }

  dispose(): void {
    this.subscription.dispose()
    this.menuChoices?.dispose()
    this.events.dispose()
    for (const root of this.connections.keys()) this.disconnect(root)
  }

  private connectionTo(root: string): Connection {
    const known = this.connections.get(root)
    if (known) return known
    const connection = this.workspace.connect(root)
    connection.onEvent((event) => this.events.fire(event))
    this.connections.set(root, connection)
    return connection
  }

  private disconnect(root: string): void {
    this.connections.get(root)?.dispose()
    this.connections.delete(root)
  }
}
