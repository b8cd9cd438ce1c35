import { PinciteError, reasonOf, toProblem } from '../../../contract/errors'
import { notice } from '../../../contract/notice'
import { draftsOf, numberLines } from '../../text/document/document'
import { heading, paragraph } from '../flow/lines'
import { readHtml } from '../html/read-html'
import { readPlainText } from '../plain-text'
import type { Read, Reading } from '../reading'
import { type Mail, parseEml, parseMsg } from './mail'
import { messagesOf } from './mailbox'
import { readMembers } from './members'

/** Plain text comes last, as only the others show what is struck, hidden or raised. */
async function bodyOf({ html, text, rtf }: Mail, reading: Reading) {
  if (html) return readHtml(html)
  const plain = () => readPlainText(text.replace(/\r\n?/g, '\n'))
  if (!rtf) return plain()
  return reading
    .readMember(rtf, 'body.rtf')
    .catch((error) => (toProblem(error).code === 'file_empty' ? plain() : Promise.reject(error)))
}

async function readMailbox(reading: Reading, messages: readonly Buffer[]): Promise<Read> {
  const members = messages.map((bytes, i) => ({ name: `Message ${i + 1}.eml`, read: async () => bytes }))
  const { blocks, warnings } = await readMembers(reading, members)
  return { ...numberLines(blocks), warnings }
}

/** The headers, the body, and then each attachment under its name. `text` is null for one of Outlook's files. */
export async function readEmail(reading: Reading, text: string | null): Promise<Read> {
  const messages = text === null ? [] : messagesOf(reading.bytes)
  if (messages.length > 1) return readMailbox(reading, messages)
  const mail = await (text === null ? parseMsg : parseEml)(reading.bytes).catch((error) => {
    throw new PinciteError('file_corrupt', notice('email.damaged', { reason: reasonOf(error) }))
  })
  const headers = Object.entries(mail.headers).flatMap(([name, value]) => (value ? paragraph(`${name}: ${value}`) : []))
  const body = draftsOf(await bodyOf(mail, reading))
  const { blocks, warnings } = await readMembers(reading, mail.attachments)
  return { ...numberLines([heading(mail.subject, 1), ...headers, ...body, ...blocks]), warnings }
}
