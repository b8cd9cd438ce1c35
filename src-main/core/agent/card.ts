import { AgentCard } from '@a2a-js/sdk'
import { manifest } from '../base/config'

const INPUT_MODES = [
  'text/plain',
  'text/markdown',
  'text/csv',
  'text/html',
  'application/pdf',
  'application/msword',
  'application/vnd.openxmlformats-officedocument.wordprocessingml.document',
  'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
  'application/vnd.openxmlformats-officedocument.presentationml.presentation',
  'application/epub+zip',
  'application/zip',
  'message/rfc822',
  'image/png',
  'image/jpeg',
  'application/octet-stream',
]

const identity = () => ({
  name: 'Pincite',
  description: 'Answers questions about documents, with every sentence cited to the exact lines.',
  version: manifest().version,
  capabilities: { streaming: true, pushNotifications: true },
  defaultInputModes: INPUT_MODES,
  skills: [
    {
      id: 'parse_and_chat',
      name: 'Ask about documents',
      description:
        'Send files as base64 with a question, then follow up in the same session. The artifact’s metadata maps each citation number to its lines.',
      tags: ['documents', 'citations', 'pdf', 'question answering'],
      examples: ['What interest is charged on late payments?'],
    },
  ],
})

/** The card for A2A 1.0, from which the SDK makes the one for 0.3. */
export function agentCard(url: string, needsToken: boolean): AgentCard {
  const json = {
    ...identity(),
    defaultOutputModes: ['text/plain', 'application/json'],
    supportedInterfaces: [
      { url: `${url}/`, protocolBinding: 'JSONRPC', protocolVersion: '1.0' },
      { url, protocolBinding: 'HTTP+JSON', protocolVersion: '1.0' },
      { url: `${url}/`, protocolBinding: 'JSONRPC', protocolVersion: '0.3' },
    ],
    ...(needsToken && {
      securitySchemes: { bearer: { httpAuthSecurityScheme: { scheme: 'Bearer' } } },
      securityRequirements: [{ schemes: { bearer: { list: [] } } }],
    }),
  }
  // The SDK would send its in-memory form, whose security schemes are not the wire's.
  return Object.assign(AgentCard.fromJSON(json), { toJSON: () => json })
}

export const firstDialectCard = (url: string, needsToken: boolean) => ({
  ...identity(),
  url: `${url}/`,
  defaultOutputModes: ['text', 'text/plain'],
  ...(needsToken && { authentication: { schemes: ['Bearer'] } }),
})
