import type { Tokenizer } from '@huggingface/tokenizers'

type Framed = { ids: number[]; types: number[] }
/** Puts a model's special tokens around one text or a pair, each given as token ids. */
export type Template = (first: readonly number[], second?: readonly number[]) => Framed

const PLACES = ['\0first', '\0second']

/** The tokeniser's own template. BERT's pair is `[CLS] A [SEP] B [SEP]`, and XLM-R's `<s> A </s></s> B </s>`. */
export function templateOf(tokenizer: Tokenizer): Template {
  function slotsOf(isPair: boolean) {
    const [first = '', second = ''] = PLACES
    const framed = tokenizer.post_processor?.post_process([first], isPair ? [second] : null, true)
    if (!framed) throw new Error('its tokeniser has no template')
    return framed.tokens.map((token, i) => {
      const place = PLACES.indexOf(token)
      const id = place < 0 ? tokenizer.token_to_id(token) : 0
      if (id === undefined) throw new Error(`its vocabulary lacks ${token}`)
      return { place, id, type: framed.token_type_ids?.[i] ?? 0 }
    })
  }
  const single = slotsOf(false)
  const pair = slotsOf(true)
  return (first, second) => {
    const pieces = (second ? pair : single).map(({ place, id, type }) => ({
      ids: [first, second][place] ?? [id],
      type,
    }))
    return { ids: pieces.flatMap(({ ids }) => ids), types: pieces.flatMap(({ ids, type }) => ids.map(() => type)) }
  }
}
