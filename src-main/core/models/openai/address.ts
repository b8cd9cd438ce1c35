import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { PinciteError } from '../../../contract/errors'
import { notice } from '../../../contract/notice'
import type { Config } from '../../base/config'
import { saveFile } from '../../base/save-file'
import { isLoopback, serverAddress } from '../../network/addresses'

const Access = z.object({ address: z.string(), key: z.string().optional() })
export type Access = z.infer<typeof Access>

/** Outside the database, so that no backup holds the key, and none can say where text is sent. */
const choicePath = (home: string) => join(home, 'server.json')

/** People give the address with or without its `/v1`. */
export function openaiAddress(value: string): string {
  const address = serverAddress(value, 1234).replace(/\/chat\/completions$/, '')
  return new URL(address).pathname === '/' ? `${address}/v1` : address
}

function chosenAccess(home: string): Access | null {
  try {
    return Access.parse(JSON.parse(readFileSync(choicePath(home), 'utf8')))
  } catch {
    return null
  }
}

export async function chooseAccess(home: string, access: Access | null): Promise<void> {
  if (access) await saveFile(choicePath(home), Buffer.from(JSON.stringify(access)), 0o600)
  else rmSync(choicePath(home), { force: true })
}

/** The server in use, if any. The environment alone never sends text to another machine. */
export function accessFor({
  home,
  openaiUrl,
  openaiKey,
}: Pick<Config, 'home' | 'openaiUrl' | 'openaiKey'>): Access | null {
  const chosen = chosenAccess(home)
  const address = openaiUrl ? openaiAddress(openaiUrl) : chosen?.address
  if (!address) return null
  if (address === chosen?.address) return { address, key: openaiKey ?? chosen.key }
  if (isLoopback(new URL(address).hostname)) return { address, key: openaiKey }
  throw new PinciteError('network_refused', notice('server.remoteHost', { address }))
}
