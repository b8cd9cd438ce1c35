import { win32 } from 'node:path'
import { type Message, Part, Role, type SendMessageRequest } from '@a2a-js/sdk'
import { ContentTypeNotSupportedError, RequestMalformedError } from '@a2a-js/sdk/errors'
import type { Dialect } from '../../contract/agent'
import { AskMode, MAX_QUESTION_CHARS } from '../../contract/answer'
import { formatBytes } from '../../contract/wording'
import type { Upload } from '../ingest/incoming'
import { MAX_ID_CHARS, MAX_UPLOAD_BYTES } from './limits'

const TEXT_MODES = /^(?:text(?:\/(?:plain|markdown|\*))?|\*\/\*)(?:;|$)/i
const DATA_MODES = /^(?:data|application\/(?:json|\*)|\*\/\*)(?:;|$)/i

/** What a client's message asks for. */
export type Inquiry = { question: string; files: Upload[]; mode: AskMode; accepts: { text: boolean; data: boolean } }

export const textOf = (message?: Message) =>
  (message?.parts ?? [])
    .flatMap(({ content }) => (content?.$case === 'text' ? content.value : []))
    .join('\n')
    .trim()

export const sizeOf = (files: readonly Upload[]) => files.reduce((sum, { bytes }) => sum + bytes.length, 0)

function fileIn({ content, filename }: Part, index: number): Upload[] {
  if (!content) throw new RequestMalformedError('A part holds neither text nor a file.')
  if (content.$case === 'url')
    throw new RequestMalformedError('A file cannot be given by URL or path. Send its bytes as base64.')

  if (content.$case === 'text') return []
  const name = win32.basename(filename).normalize('NFC')
  if (content.$case === 'raw') return [{ name: name || `file ${index + 1}`, bytes: content.value }]
  return [{ name: name || `data ${index + 1}.json`, bytes: Buffer.from(JSON.stringify(content.value, null, 2)) }]
}

function acceptedBy(modes: readonly string[], dialect: Dialect): Inquiry['accepts'] {
  const takes = (pattern: RegExp) => modes.length === 0 || modes.some((mode) => pattern.test(mode))
  const accepts = { text: takes(TEXT_MODES), data: dialect !== '0.1' && takes(DATA_MODES) }
  if (accepts.text || accepts.data) return accepts
  throw new ContentTypeNotSupportedError('None of the accepted output modes can be given. Accept text/plain.')
}

/** Throws the protocol's own error for a message that cannot be taken. */
export function inquiryOf({ message, configuration }: SendMessageRequest, dialect: Dialect): Inquiry {
  if (message?.role !== Role.ROLE_USER) throw new RequestMalformedError('A message with the user’s role is required.')
  if (message.contextId.length > MAX_ID_CHARS)
    throw new RequestMalformedError(`The session id is over ${MAX_ID_CHARS} characters.`)
  const question = textOf(message)
  const files = message.parts.flatMap(fileIn)
  if (!question && files.length === 0) throw new RequestMalformedError('The message has no text and no file.')
  if (question.length > MAX_QUESTION_CHARS)
    throw new RequestMalformedError(`The text is over ${MAX_QUESTION_CHARS} characters. Send long text as a file.`)
  if (sizeOf(files) > MAX_UPLOAD_BYTES)
    throw new RequestMalformedError(`The files of one message are over ${formatBytes(MAX_UPLOAD_BYTES)}.`)
  const mode = AskMode.default('auto').safeParse(message.metadata?.mode).data
  if (!mode) throw new RequestMalformedError(`metadata.mode is one of ${AskMode.options.join(', ')}.`)
  return { question, files, mode, accepts: acceptedBy(configuration?.acceptedOutputModes ?? [], dialect) }
}

/** The SDK copies and saves a task's history at every event, so a file is kept there by its name alone. */
export const withoutFiles = (message: Message): Message => ({
  ...message,
  parts: message.parts.map((part) =>
    part.content?.$case === 'text' ? part : Part.fromJSON({ data: { file: part.filename } }),
  ),
})
