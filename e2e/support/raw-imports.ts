// Lets a test import source that has Vite's `?raw` imports. It must be imported first.
import fs from 'node:fs'
import Module from 'node:module'
import path from 'node:path'

const load = Module['_load']
Module['_load'] = (request: string, parent, ...rest) =>
  request.endsWith('?raw')
    ? fs.readFileSync(path.resolve(parent.path, request.replace('?raw', '')), 'utf8')
    : load(request, parent, ...rest)
