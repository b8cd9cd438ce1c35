import { failureOfFile, PinciteError } from '../../../contract/errors'
import { notice } from '../../../contract/notice'
import { isLoopback, serverAddress } from '../../network/addresses'

const OLLAMA_PORT = 11434

/** Ollama's own service runs models in its cloud. */
const isCloud = (hostname: string) => /(?:^|\.)ollama\.(?:com|ai)\.?$/i.test(hostname)

/** An address that the user has chosen. */
export function chosenOllamaAddress(value: string): string {
  const address = serverAddress(value, OLLAMA_PORT)
  if (isCloud(new URL(address).hostname)) throw new PinciteError('network_refused', notice('ollama.cloudAddress'))
  return address
}

/** `OLLAMA_HOST` as Ollama reads it. The environment alone never sends text to another machine. */
export function ollamaAddress(value = ''): string {
  let address: string
  try {
    address = serverAddress(value, OLLAMA_PORT)
  } catch (error) {
    throw failureOfFile('OLLAMA_HOST', error)
  }
  if (isLoopback(new URL(address).hostname)) return address
  throw new PinciteError('network_refused', notice('ollama.remoteHost', { address: value }))
}
