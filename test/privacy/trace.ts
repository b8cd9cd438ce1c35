import { readFileSync } from 'node:fs'

/** The start of a command that records its network calls in `log`, with those of all its threads and children. */
export const tracedTo = (log) => [
  'strace',
  ...['-f', '-qq', '--seccomp-bpf', '-A', '-o', log, '-s', '200'],
  ...['-e', 'trace=connect,sendto,sendmsg,sendmmsg,execve,openat', '-e', 'signal=none'],
]

/** Every Internet address that a traced process tried, answered or not, and the socket of any name resolver. */
export function addressesIn(log) {
  const text = readFileSync(log, 'latin1')
  const internet = text.matchAll(/sin6?_port=htons\((\d+)\),[^}]*?"([\da-f.:]+)"/g)
  const resolvers = text.matchAll(/sun_path="([^"]*(?:resolve|avahi)[^"]*)"/g)
  return [...new Set([...internet.map(([, port, host]) => `${host}:${port}`), ...resolvers.map(([, path]) => path)])]
}
