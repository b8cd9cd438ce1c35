import type { Answer, Message } from '../../contract/answer'
import { joinText } from '../text/language/scripts'

/** A finished turn as later ones see it. What the documents did not support is not carried on. */
export const exchangeOf = (question: string, { sentences }: Answer): Message[] => [
  { role: 'user', content: question },
  {
    role: 'assistant',
    content: joinText(sentences.filter(({ support }) => support !== 'unsupported').map(({ text }) => text)),
  },
]
