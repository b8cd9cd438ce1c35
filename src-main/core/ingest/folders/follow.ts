import { type FSWatcher, watch } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Caller } from '../../base/calls'
import type { FolderNeeds } from '../needs'
import { SETTLE_MS } from './survey'
import { syncFolders } from './sync'

/** Network drives and returning disks send no events, so folders are also looked over at this interval. */
const RESCAN_MS = 60_000
const BURST_MS = 300
/** Linux has no recursive watch of its own. On Windows, watching each subfolder would lock it against renaming. */
const IS_RECURSIVE = process.platform !== 'linux'

/** One pass, and one more for files that were still being written. */
export async function syncOnce(needs: FolderNeeds, caller: Caller): Promise<void> {
  if ((await syncFolders(needs, caller)).isSettled) return
  await sleep(SETTLE_MS, undefined, { signal: caller.signal })
  await syncFolders(needs, caller)
}

/** Keeps the watched folders in step until the call is stopped. An event only says when to look; the folder says what changed. */
export async function follow(needs: FolderNeeds, caller: Caller): Promise<never> {
  let watchers: FSWatcher[] = []
  let watched = ''
  let stirred = new AbortController()
  const stir = () => stirred.abort()
  const watchOne = (folder: string) => {
    try {
      return [watch(folder, { recursive: IS_RECURSIVE }, stir).on('error', stir)]
    } catch {
      return []
    }
  }
  needs.foldersChanged.addEventListener('change', stir)
  try {
    for (;;) {
      stirred = new AbortController()
      const { trees, isSettled } = await syncFolders(needs, caller)
      const folders = trees.flatMap((tree) => (IS_RECURSIVE ? tree.slice(0, 1) : tree))
      const earlier = watchers
      watchers = folders.flatMap(watchOne)
      for (const watcher of earlier) watcher.close()
      // A file may have come into a new folder before it was watched.
      if (watched !== folders.join()) stir()
      watched = folders.join()
      await sleep(isSettled ? RESCAN_MS : SETTLE_MS, undefined, {
        signal: AbortSignal.any([caller.signal, stirred.signal]),
      }).catch(() => {})
      await sleep(BURST_MS, undefined, { signal: caller.signal })
    }
  } finally {
    needs.foldersChanged.removeEventListener('change', stir)
    for (const watcher of watchers) watcher.close()
  }
}

/** Tells the window and `follow` that the set of watched folders may have changed. */
export function announceFolders({
  foldersChanged,
  broadcast,
}: Pick<FolderNeeds, 'foldersChanged' | 'broadcast'>): null {
  foldersChanged.dispatchEvent(new Event('change'))
  broadcast({ type: 'library-changed' })
  return null
}
