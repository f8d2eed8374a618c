/**
 * Windows shows a notification only if the app has the id of a shortcut in the Start menu. The installer
 * gives its shortcut the packager's `appId`, and a shortcut to a bare Electron has that program's path.
 */
export function windowsAppId(isPackaged: boolean): string {
  return isPackaged ? 'app.wavedeck.desktop' : process.execPath
}
