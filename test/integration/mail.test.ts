import { CFB } from '@e965/xlsx'
import iconv from 'iconv-lite'
import { expect, test } from 'vitest'
import { fixture, read, textsOf } from '../support/read'

test('an EML gives its headers, its body in its own encoding, and its attachments', async () => {
  const mail = Buffer.concat([
    Buffer.from(
      'From: Office <office@example.com>\r\nTo: yard@example.com\r\nSubject: =?utf-8?B?56ef6YeR?=\r\nContent-Type: multipart/mixed; boundary=b\r\n\r\n--b\r\nContent-Type: text/plain; charset=gbk\r\n\r\n',
    ),
    iconv.encode('请查收合同。', 'gbk'),
    Buffer.from(
      `\r\n--b\r\nContent-Type: application/octet-stream\r\nContent-Disposition: attachment; filename=lease.docx\r\nContent-Transfer-Encoding: base64\r\n\r\n${fixture('lease.docx').toString('base64')}\r\n--b--\r\n`,
    ),
  ])
  const { lines, warnings, format } = await read('saved', mail)
  expect(lines.slice(0, 6).map(({ text }) => text)).toEqual([
    '租金',
    'From: Office <office@example.com>',
    'To: yard@example.com',
    '请查收合同。',
    'lease.docx',
    'Workshop lease',
  ])
  expect([format, warnings]).toEqual(['email', []])
})

test('an Outlook MSG gives the same', async () => {
  const file = CFB.utils.cfb_new()
  const text = (value) => Buffer.from(value, 'utf16le')
  const streams = {
    '__properties_version1.0': Buffer.alloc(32),
    '__substg1.0_0037001F': text('租金'),
    '__substg1.0_0C1A001F': text('Office'),
    '__substg1.0_1000001F': text('See the lease.'),
    '__attach_version1.0_#00000000/__substg1.0_3707001F': text('lease.doc'),
    '__attach_version1.0_#00000000/__substg1.0_37010102': fixture('lease.doc'),
  }
  for (const [name, content] of Object.entries(streams)) CFB.utils.cfb_add(file, `/${name}`, content)
  expect((await textsOf('saved.doc', CFB.write(file, { type: 'buffer' }))).slice(0, 5)).toEqual([
    '租金',
    'From: Office',
    'See the lease.',
    'lease.doc',
    'Workshop lease',
  ])
})
