import type { Address } from 'postal-mime'
import { decodeText } from '../decode'
import { htmlInside } from '../office/rtf/html-inside'
import type { Member } from './members'

/** An email, whichever way it was saved. */
export type Mail = {
  subject: string
  headers: Record<'From' | 'To' | 'Cc' | 'Date', string | undefined>
  html: string
  text: string
  rtf?: Buffer
  attachments: Member[]
}

/** A picture in the body that is smaller than this is a logo or a signature, and not a page. */
const DECORATION_BYTES = 30_000

const person = (name?: string, address?: string) =>
  name && address && name !== address ? `${name} <${address}>` : name || address
const people = (list: readonly Address[] = []): string =>
  list.map(({ name, address, group }) => (group ? people(group) : person(name, address))).join(', ')

function attached(name: string, bytes: Buffer, isInline: boolean): Member[] {
  const isDecoration = isInline && bytes.length < DECORATION_BYTES
  return isDecoration || /^smime\.p7s$/.test(name) ? [] : [{ name, read: async () => bytes }]
}

export async function parseEml(bytes: Buffer): Promise<Mail> {
  const { default: PostalMime } = await import('postal-mime')
  const mail = await PostalMime.parse(bytes, { rfc822Attachments: true })
  return {
    subject: mail.subject ?? '',
    headers: {
      From: people(mail.from && [mail.from]),
      To: people(mail.to),
      Cc: people(mail.cc),
      Date: mail.headers.find(({ key }) => key === 'date')?.value,
    },
    html: mail.html ?? '',
    text: mail.text ?? '',
    attachments: mail.attachments.flatMap(({ filename, content, related, mimeType }, i) =>
      attached(
        filename ?? `Attachment ${i + 1}`,
        Buffer.from(content as ArrayBuffer),
        Boolean(related) && mimeType.startsWith('image/'),
      ),
    ),
  }
}

export async function parseMsg(bytes: Buffer): Promise<Mail> {
  const { default: module } = await import('@kenjiuno/msgreader')
  const MsgReader = (module as unknown as { default?: typeof module }).default ?? module
  const open = (codePage?: number) => {
    const reader = new MsgReader(new DataView(bytes.buffer, bytes.byteOffset, bytes.length))
    if (codePage) reader.parserConfig = { ansiEncoding: `cp${codePage}` }
    return { reader, mail: reader.getFileData() }
  }
  // An older message stores its text in a code page, which only a first reading reveals.
  const first = open()
  const codePage = first.mail.messageCodepage
  const { reader, mail } = codePage && codePage < 1300 && codePage !== 1200 ? open(codePage) : first
  if (mail.error) throw new Error(mail.error)
  const recipients = (type: string) =>
    mail.recipients
      ?.filter(({ recipType = 'to' }) => recipType === type)
      .map(({ name, smtpAddress, email }) => person(name, smtpAddress ?? email))
      .join(', ')
  const { decompressRTF } = await import('@kenjiuno/decompressrtf')
  const rtf = mail.compressedRtf && Buffer.from(decompressRTF([...mail.compressedRtf]))
  return {
    subject: mail.subject ?? '',
    headers: {
      From: person(mail.senderName, mail.senderSmtpAddress ?? mail.senderEmail),
      To: recipients('to'),
      Cc: recipients('cc'),
      Date: mail.clientSubmitTime ?? mail.messageDeliveryTime,
    },
    html: mail.bodyHtml ?? (mail.html ? decodeText(Buffer.from(mail.html)).text : rtf && htmlInside(rtf)) ?? '',
    text: mail.body ?? '',
    rtf,
    attachments: (mail.attachments ?? []).flatMap((entry, i) => {
      const { fileName, content } = reader.getAttachment(entry)
      return attached(fileName || `Attachment ${i + 1}`, Buffer.from(content), Boolean(entry.attachmentHidden))
    }),
  }
}
