/** The folders of main/, highest first. Each may import only those after it. */
const layers = [
  'hosts',
  'demo',
  'engine',
  'workflow',
  'delivery',
  'fleet',
  'apply',
  'delegation',
  'merge',
  'gate',
  'locks',
  'worktrees',
  'tasks',
  'agents',
  'specs',
  'terminal',
  'git',
  'system',
]

const forbid = (name, from, to) => ({ name, severity: 'error', from, to })

const pointDown = layers.slice(1).map((layer, index) => {
  const higher = layers.slice(0, index + 1).join('|')
  return forbid(
    `${layer}-imports-down`,
    { path: `^main/${layer}/` },
    { path: `^main/(${higher})/` },
  )
})

module.exports = {
  forbidden: [
    ...pointDown,
    forbid('every-folder-is-a-layer', { path: `^main/(?!(${layers.join('|')})/)` }, {}),
    forbid('no-cycles', {}, { circular: true }),
    // Only Vite finds a package's export behind a query.
    forbid('no-unresolved-imports', {}, { couldNotResolve: true, pathNot: '\\.wasm\\?' }),
    forbid('main-never-imports-the-renderer', { path: '^(main|preload)/' }, { path: '^renderer/' }),
    forbid(
      'renderer-imports-only-the-contract',
      { path: '^renderer/' },
      { path: '^(main/|preload/(?!contract/))' },
    ),
    forbid('renderer-has-no-node', { path: '^renderer/' }, { dependencyTypes: ['core'] }),
    forbid(
      'contract-is-only-schemas',
      { path: '^preload/contract/' },
      { pathNot: '^(preload/contract|node_modules/(zod|i18next))/' },
    ),
    forbid(
      'only-the-desktop-knows-electron',
      { pathNot: '^(main/hosts/desktop/|preload/index\\.ts$)' },
      { path: '^node_modules/electron(-store)?/' },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '\\.test\\.tsx?$|/testing/|^resources/' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'default', 'types'],
    },
  },
}
