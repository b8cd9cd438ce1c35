import { dirname } from 'node:path'
import { statOf } from '../file-identity'

// A path may lead to another drive from one day to the next, so a folder is known by its identity on the disk.

/** Device, inode and birth time. Null unless it is a folder. */
export async function identityOf(folder: string): Promise<string | null> {
  const entry = await statOf(folder)
  return entry?.isDirectory() ? `${entry.dev}:${entry.ino}:${entry.birthtimeNs}` : null
}

const deviceOf = (identity: string | null) => identity?.split(':')[0]

/** Whether the folder is for certain the one that had this identity. */
export async function isSameFolder(folder: string, recorded: string): Promise<boolean> {
  const [device, inode, birth = '0'] = recorded.split(':')
  const [deviceNow, inodeNow, birthNow = '0'] = (await identityOf(folder))?.split(':') ?? []
  if (inodeNow === undefined || inode !== inodeNow) return false
  // A drive may get another device number each time that it is plugged in.
  if (birth !== '0' && birthNow !== '0') return birth === birthNow
  // The roots of all drives of one kind have the same inode.
  return device === deviceNow && device === deviceOf(await identityOf(dirname(folder)))
}

export type Drive = { device: string; mount: string | null }

/** The drive that each of a watched folder's folders is on. They are given from the top down, itself first. */
export async function drivesOf(folders: readonly string[]): Promise<Map<string, Drive>> {
  const drives = new Map<string, Drive>()
  for (const [i, folder] of folders.entries()) {
    const device = (await identityOf(folder)) ?? ''
    const above = drives.get(dirname(folder))
    const isOnSameDrive = above && deviceOf(above.device) === deviceOf(device)
    drives.set(folder, isOnSameDrive ? above : { device, mount: i === 0 ? null : folder })
  }
  return drives
}
