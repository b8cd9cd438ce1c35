import { Manifest } from './manifest'

/** The publishers of the multilingual models quantise them once for each kind of processor. */
const FOR_THIS_PROCESSOR = [
  process.arch === 'arm64' ? 'onnx/model_qint8_arm64.onnx' : 'onnx/model_quint8_avx2.onnx',
  'onnx/model_quantized.onnx',
  'onnx/model.onnx',
]

export const ENGLISH_EMBEDDER = Manifest.parse({
  source: 'Xenova/all-MiniLM-L6-v2',
  revision: '751bff37182d3f1213fa05d7196b954e230abad9',
  role: 'embed',
  languages: 'english',
})

const ENGLISH_RERANKER = Manifest.parse({
  source: 'Xenova/ms-marco-MiniLM-L-6-v2',
  role: 'rerank',
  languages: 'english',
})

const ENGLISH_ENTAILER = Manifest.parse({
  source: 'Xenova/nli-deberta-v3-xsmall',
  revision: '2a4f614a701367a02d51389039afc998faeda637',
  role: 'entail',
  languages: 'english',
})

const MULTILINGUAL_EMBEDDER = Manifest.parse({
  source: 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2',
  revision: 'e8f8c211226b894fcb81acc59f3b34ba3efd5f42',
  role: 'embed',
  weights: FOR_THIS_PROCESSOR,
  windowTokens: 128,
  languages: 'many',
})

const MULTILINGUAL_RERANKER = Manifest.parse({
  source: 'cross-encoder/mmarco-mMiniLMv2-L12-H384-v1',
  revision: '1427fd652930e4ba29e8149678df786c240d8825',
  role: 'rerank',
  weights: FOR_THIS_PROCESSOR,
  languages: 'many',
})

/** Plain 8-bit quantising spoils a model of this size, so only its full weights are run. */
const MULTILINGUAL_ENTAILER = Manifest.parse({
  source: 'MoritzLaurer/mDeBERTa-v3-base-mnli-xnli',
  revision: '8adb042d524ecd5c26d3e3ba0e3fbcf7e2d0864c',
  role: 'entail',
  weights: ['onnx/model.onnx'],
  languages: 'many',
})

/** What is downloaded together. */
export const PACKS = {
  search: { manifests: [ENGLISH_EMBEDDER, ENGLISH_RERANKER, ENGLISH_ENTAILER], bytes: 142e6 },
  multilingual: { manifests: [MULTILINGUAL_EMBEDDER, MULTILINGUAL_RERANKER, MULTILINGUAL_ENTAILER], bytes: 1395e6 },
}

export const KNOWN_ENCODERS = [...PACKS.search.manifests, ...PACKS.multilingual.manifests]
