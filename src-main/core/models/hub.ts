import { notice } from '../../contract/notice'
import type { Caller } from '../base/calls'
import type { Config } from '../base/config'
import { serverAddress } from '../network/addresses'
import { downloadFile } from '../network/download'
import type { Outbound } from '../network/outbound'

const HUB = 'https://huggingface.co'

/** The model hub, and the file hosts that it redirects to. */
export const isModelHub = (hostname: string) => /(?:^|\.)(?:huggingface\.co|hf\.co)$/.test(hostname)

export type HubAccess = { outbound: Outbound; config: Pick<Config, 'hubMirror' | 'patienceMs'> }
export type HubFile = { repository: string; revision: string; file: string; mostBytes: number }

/** A mirror is the user's own choice, and so are the hosts that it keeps its files on. */
export function downloadFromHub(
  { outbound, config: { hubMirror, patienceMs } }: HubAccess,
  { repository, revision, file, mostBytes }: HubFile,
  target: string,
  { signal, emit }: Caller,
): Promise<void> {
  const label = notice('step.downloading', { name: repository.split('/').at(-1) ?? file })
  return downloadFile(outbound, {
    url: `${hubMirror ? serverAddress(hubMirror, 80) : HUB}/${repository}/resolve/${revision}/${file}`,
    mayFollow: (host) => hubMirror !== undefined || isModelHub(host),
    target,
    mostBytes,
    patienceMs: patienceMs.download,
    signal,
    onProgress: (done, total) => emit({ type: 'progress', label, done, total }),
  })
}
