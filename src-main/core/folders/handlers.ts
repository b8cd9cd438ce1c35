import { resolve } from 'node:path'
import { PinciteError } from '../../contract/errors'
import { importPaths } from '../library/import'
import { isWithin } from '../library/paths'
import type { Handlers } from '../services'
import { deleteFolder, listFolders, saveFolder } from '../store/folders'
import { announceFolders, follow, syncOnce } from './follow'
import { identityOf } from './sync'

export const folderHandlers = {
  async 'folders.add'(services, input) {
    const path = resolve(input.path)
    const identity = await identityOf(path)
    if (!identity) throw new PinciteError('file_missing', `There is no folder ${path}.`)
    const others = listFolders(services.db)
      .map((folder) => folder.path)
      .filter((other) => other !== path)
    const outer = others.find((other) => isWithin(other, path))
    if (outer) throw new PinciteError('usage', `It is already watched, as part of ${outer}.`)
    for (const inner of others.filter((other) => isWithin(path, other))) deleteFolder(services.db, inner)
    saveFolder(services.db, path, identity)
    return announceFolders(services)
  },

  'folders.remove'(services, { path }) {
    if (!deleteFolder(services.db, resolve(path)))
      throw new PinciteError('not_found', `${resolve(path)} is not watched.`)
    return announceFolders(services)
  },

  async 'folders.retry'(services, { path, ...options }, caller) {
    const isKnown = listFolders(services.db).some(({ failures }) => failures.some((failure) => failure.path === path))
    if (!isKnown) throw new PinciteError('not_found', `${path} is not watched.`)
    await importPaths(services, [path], options, caller)
    return null
  },

  'folders.list': ({ db }) => listFolders(db),

  async 'folders.sync'(services, input, caller) {
    await (input.follow ? follow : syncOnce)(services, caller)
    return null
  },
} satisfies Partial<Handlers>
