// `npm run dist` builds with this. docs/install.md says what each system gets.

/** The one package that is not bundled. Its binaries use N-API, so they load in Electron too. */
const nodePty = (platform) => ({
  from: 'node_modules/node-pty',
  to: 'node_modules/node-pty',
  filter: [
    'package.json',
    'LICENSE',
    'lib/**/*.js',
    `prebuilds/${platform}-\${arch}/**`,
    '!**/*.pdb',
  ],
})
const app = [
  'package.json',
  'LICENSE',
  {
    from: process.env.WAVEDECK_OUT || 'out',
    to: 'out',
    filter: ['{main,preload,renderer}/**'],
  },
]

/** @type {import('electron-builder').Configuration} */
module.exports = {
  // main/hosts/desktop/app-id.ts has it too.
  appId: 'app.wavedeck.desktop',
  artifactName: 'wavedeck-${version}-${os}-${arch}.${ext}',
  directories: { output: 'dist' },
  icon: 'resources/icons/icon.png',
  publish: null,

  // False means that no package is rebuilt or collected. Claude Code's licence does not let us ship it.
  beforeBuild: () => false,
  // A program or a native module cannot be started from inside an archive.
  asarUnpack: ['**/node_modules/node-pty/**', '**/sandbox-runtime/**'],

  electronFuses: {
    // The command line, the background engine and the agents' consoles run on the app's own binary.
    runAsNode: true,
    // Turned off, this also deletes the user's NODE_EXTRA_CA_CERTS from what their agents inherit.
    enableNodeOptionsEnvironmentVariable: true,
    enableNodeCliInspectArguments: false,
    enableEmbeddedAsarIntegrityValidation: true,
    onlyLoadAppFromAsar: true,
    grantFileProtocolExtraPrivileges: false,
    // Flipping a fuse breaks the signature without which Apple silicon runs nothing.
    resetAdHocDarwinSignature: true,
  },

  linux: {
    // No AppImage: its files vanish with the process that mounted them, and the engine outlives that.
    target: 'tar.gz',
    // `wavedeck` is the command line.
    executableName: 'wavedeck-desktop',
    category: 'Development',
    files: [...app, nodePty('linux')],
  },
  mac: {
    target: 'dmg',
    category: 'public.app-category.developer-tools',
    files: [...app, nodePty('darwin')],
  },
  win: {
    target: 'nsis',
    files: [...app, nodePty('win32')],
  },
}
