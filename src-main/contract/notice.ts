import { z } from 'zod'
import { ENGLISH_NOTICES } from './english/notices'

export type NoticeCode = keyof typeof ENGLISH_NOTICES
/** A list of notices is said one after the other. */
export type NoticeValue = string | number | Notice | readonly Notice[]
/** Something to tell the user. It travels and is saved in this form, and becomes words where it is shown. */
export type Notice = { code: NoticeCode; values: Record<string, NoticeValue> }

export const isNoticeCode = (code: unknown): code is NoticeCode =>
  typeof code === 'string' && Object.hasOwn(ENGLISH_NOTICES, code)

export const isNotice = (value: unknown): value is Notice =>
  typeof value === 'object' && value !== null && 'values' in value && 'code' in value && isNoticeCode(value.code)

export const Notice = z.custom<Notice>(isNotice)

/** The text of a plural's branch also stands in braces, but starts with a capital or holds a space. */
type NameAtStart<Text> = Text extends `${infer Inside}}${string}`
  ? Exclude<Inside extends `${infer Name},${string}` ? Name : Inside, `${string} ${string}` | Capitalize<string>>
  : never
type NamesIn<Message> = Message extends `${string}{${infer Rest}` ? NameAtStart<Rest> | NamesIn<Rest> : never
type ValuesOf<Code extends NoticeCode, Names = NamesIn<(typeof ENGLISH_NOTICES)[Code]>> = [Names] extends [never]
  ? []
  : [values: Record<Names & string, NoticeValue>]

/** The type checker asks for exactly the values that the code's message has. */
export const notice = <Code extends NoticeCode>(code: Code, ...[values]: ValuesOf<Code>): Notice => ({
  code,
  values: values ?? {},
})

/** Text that is not ours to translate: a name, or what another program said. */
export const verbatim = (text: string) => notice('verbatim', { text })

export const distinctNotices = (notices: readonly Notice[]) => [
  ...new Map(notices.map((each) => [JSON.stringify(each), each])).values(),
]

/** A schema's messages are strings, so they name their notice. The core looks it up. */
export const saying = (code: NoticeCode) => code
