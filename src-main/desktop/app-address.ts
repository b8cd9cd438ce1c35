export const SCHEME = 'pincite'
export const ORIGIN = `${SCHEME}://app`

export function isAppAddress(address: string): boolean {
  const url = URL.parse(address)
  return url?.protocol === `${SCHEME}:` && url.host === 'app'
}

/** The window may load the app's own files and what it builds in memory, and nothing else. */
export const mayLoad = (address: string) => isAppAddress(address) || /^(?:blob|data|devtools):/.test(address)
