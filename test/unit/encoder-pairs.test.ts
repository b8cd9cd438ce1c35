import { Tokenizer } from '@huggingface/tokenizers'
import { expect, onTestFinished, test } from 'vitest'
import { Manifest } from '../../src-main/core/models/onnx/manifest'
import { entailerOver, rerankerOver } from '../../src-main/core/models/onnx/pairs'
import { templateOf } from '../../src-main/core/models/onnx/template'
import { createWorkspace } from '../support/workspace'

const { signal } = new AbortController()

const tokenizerWith = (post_processor) => {
  const model = { type: 'WordPiece', unk_token: '?', vocab: { '<s>': 0, '</s>': 2, '?': 3 } }
  return new Tokenizer(
    { model, post_processor, added_tokens: [], normalizer: null, pre_tokenizer: null, decoder: null },
    {},
  )
}

test.each([
  ['BertProcessing', { ids: [0, 7, 2, 8, 9, 2], types: [0, 0, 0, 1, 1, 1] }],
  ['RobertaProcessing', { ids: [0, 7, 2, 2, 8, 9, 2] }],
])('a pair is framed by the tokeniser’s own template: %s', (type, framed) => {
  const frame = templateOf(tokenizerWith({ type, cls: ['<s>', 0], sep: ['</s>', 2] }))
  expect(frame([7], [8, 9])).toMatchObject(framed)
  expect(frame([7]).ids).toEqual([0, 7, 2])
})

function sessionGiving(logits) {
  const pairs = []
  const run = async (...pair) => {
    pairs.push(pair)
    return { values: Float32Array.from(logits), width: logits.length }
  }
  return { pairs, run, tokenize: (text) => [...text], room: { single: 10, pair: 8 } }
}

const manifestOf = (role, more) => Manifest.parse({ source: 'a/b', role, languages: 'many', ...more })

test('a reranker reads the question first, within its window, and is calibrated', async () => {
  const session = sessionGiving([3])
  const manifest = manifestOf('rerank', { calibration: { scale: 2, offset: -1 } })
  expect(await rerankerOver(session, { manifest }).score('Q', ['abcdefghijk'], signal)).toEqual([5])
  expect(session.pairs).toEqual([[['Q'], [...'abcdefg']]])
})

test('an entailment model reads the premise first, and its labels are in the order of its own config', async () => {
  const { file, folder, dispose } = await createWorkspace()
  onTestFinished(dispose)
  const [session, encoder] = [
    sessionGiving([0, 0, Math.log(8)]),
    { manifest: manifestOf('entail'), folder: `${folder}/files` },
  ]
  file('config.json', JSON.stringify({ id2label: { 0: 'CONTRADICTION', 1: 'NEUTRAL', 2: 'ENTAILMENT' } }))
  expect(await entailerOver(session, encoder).judge('C', ['P'], signal)).toEqual([
    { entailment: expect.closeTo(0.8), neutral: expect.closeTo(0.1), contradiction: expect.closeTo(0.1) },
  ])
  expect(session.pairs).toEqual([[['P'], ['C']]])
  file('config.json', JSON.stringify({ id2label: { 0: 'LABEL_0' } }))
  expect(() => entailerOver(session, encoder)).toThrow('no label "entailment"')
})
