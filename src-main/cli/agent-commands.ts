import { type Command, InvalidArgumentError, Option } from 'commander'
import { AGENT_PORT, SESSION_DAYS } from '../contract/agent'
import type { EnglishEvent } from '../contract/english-call'
import { oneLine } from './inert'
import { positiveInteger, repeatable } from './options'
import type { Session } from './session'

type ServeFlags = {
  port: number
  host?: string
  url?: string
  token?: string
  auth: boolean
  collection?: string[]
  webhookHost?: string[]
  sessionDays: number
}

function portNumber(value: string): number {
  if (/^\d+$/.test(value) && Number(value) <= 65_535) return Number(value)
  throw new InvalidArgumentError('It must be a whole number from 0 to 65535.')
}

async function serve(
  { call, terminal }: Session,
  { auth, token, collection, webhookHost, ...flags }: ServeFlags,
): Promise<void> {
  const onEvent = (event: EnglishEvent) => {
    if (event.type === 'task')
      terminal.note(`${event.task.id.slice(0, 8)}  A2A ${event.task.dialect}  ${event.task.state}`)
    if (event.type !== 'serving') return
    terminal.result({ url: event.url, token: event.token }, (serving) =>
      [
        `Serving A2A at ${serving.url}`,
        serving.token ? `Bearer token: ${serving.token}` : 'No token: any program on this machine can call it.',
        `Shared collections: ${collection?.join(', ') ?? 'none'}`,
      ]
        .map(oneLine)
        .join('\n'),
    )
  }
  await call(
    'agent.serve',
    { ...flags, token: auth ? token : null, collections: collection, webhookHosts: webhookHost },
    { onEvent },
  )
}

export function addAgentCommands(root: Command, session: Session): void {
  root
    .command('serve')
    .description('answer other agents over A2A 1.0, 0.3 and 0.1, until stopped')
    .option('--port <n>', '0 picks a free one', portNumber, AGENT_PORT)
    .addOption(
      new Option('--token <token>', 'the bearer token; by default, one that the library keeps').env('PINCITE_TOKEN'),
    )
    .addOption(new Option('--no-auth', 'ask for no token; on loopback only').conflicts('token'))
    .option('--collection <name>', 'let every session search this collection (repeatable)', repeatable)
    .option('--webhook-host <host>', 'let push notifications go to this host (repeatable)', repeatable)
    .option('--host <address>', 'listen on this address instead of 127.0.0.1')
    .option('--url <url>', 'the address that clients use, behind a proxy')
    .option(
      '--session-days <n>',
      'delete a session and its files after this long unused',
      positiveInteger,
      SESSION_DAYS,
    )
    .action((flags) => serve(session, flags))

  root
    .command('mcp')
    .description('serve the library, read-only, over MCP on standard input and output')
    .option('--collection <name>', 'only this collection (repeatable)', repeatable)
    .action(async ({ collection = [] }) => {
      const { serveMcp } = await import('../mcp/serve')
      await serveMcp(session.call, collection, session.signal)
    })
}
