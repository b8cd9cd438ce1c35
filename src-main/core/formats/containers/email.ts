import { PinciteError, reasonOf } from '../../../contract/errors'
import { notice } from '../../../contract/notice'
import { draftsOf, numberLines } from '../../text/document/document'
import { heading, paragraph } from '../draft-lines'
import { readHtml } from '../html'
import { readPlainText } from '../plain-text'
import type { Read, Reading } from '../reading'
import { type Mail, parseEml, parseMsg } from './mail'
import { readMembers } from './members'

async function bodyOf({ html, text, rtf }: Mail, reading: Reading) {
  if (html) return readHtml(html)
  return !text && rtf ? reading.readMember(rtf, 'body.rtf') : readPlainText(text.replace(/\r\n?/g, '\n'))
}

/** The headers, the body, and then each attachment under its name. */
export async function readEmail(reading: Reading, isOutlook: boolean): Promise<Read> {
  const mail = await (isOutlook ? parseMsg : parseEml)(reading.bytes).catch((error) => {
    throw new PinciteError('file_corrupt', notice('email.damaged', { reason: reasonOf(error) }))
  })
  const headers = Object.entries(mail.headers).flatMap(([name, value]) => (value ? paragraph(`${name}: ${value}`) : []))
  const body = draftsOf(await bodyOf(mail, reading))
  const { blocks, warnings } = await readMembers(reading, mail.attachments)
  return { ...numberLines([heading(mail.subject, 1), ...headers, ...body, ...blocks]), warnings }
}
