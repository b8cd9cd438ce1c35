/** A message starts with its sender and a time, and then a header. A sentence may start with "From" too. */
const DIVIDER = /^From \S+ [^\n]*\d\d:\d\d[^\n]*\n(?=[\w-]+:)/m

/** The messages of an mbox file. None if it is not one. */
export function messagesOf(bytes: Buffer): Buffer[] {
  if (bytes.toString('latin1', 0, 5) !== 'From ') return []
  return bytes
    .toString('latin1')
    .split(DIVIDER)
    .filter((message) => message.trim())
    .map((message) => Buffer.from(message.replace(/^>(>*From )/gm, '$1'), 'latin1'))
}
