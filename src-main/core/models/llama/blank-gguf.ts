import { truncateSync, writeFileSync } from 'node:fs'

// A model in GGUF whose weights are all zero. It says nothing, but takes as long to run as a real one of its size.

const U32 = 4
const F32 = 6
const STRING = 8
const ARRAY = 9
const ALIGNMENT = 32
/** The kind of number that the recommended models mostly hold, and how many bytes 256 of them take. */
const Q4_K = { type: 12, blockBytes: 144 }
const HEAD_WIDTH = 128

export type Shape = { layers: number; width: number }

const u32 = (value: number) => Buffer.from(Uint32Array.of(value).buffer)
const u64 = (value: number) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer)
const text = (value: string) => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)])

function encoded(value: string | number | string[]): Buffer[] {
  if (Array.isArray(value)) return [u32(ARRAY), u32(STRING), u64(value.length), ...value.map(text)]
  if (typeof value === 'string') return [u32(STRING), text(value)]
  return Number.isInteger(value) ? [u32(U32), u32(value)] : [u32(F32), Buffer.from(Float32Array.of(value).buffer)]
}

const byteToken = (byte: number) => `<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`
const TOKENS = ['<unk>', '<s>', '</s>', ...Array.from({ length: 256 }, (_, byte) => byteToken(byte))]

function tensorsOf({ layers, width }: Shape): [name: string, dimensions: number[]][] {
  const layer = {
    attn_norm: [width],
    attn_q: [width, width],
    attn_k: [width, width],
    attn_v: [width, width],
    attn_output: [width, width],
    ffn_norm: [width],
    ffn_gate: [width, 4 * width],
    ffn_up: [width, 4 * width],
    ffn_down: [4 * width, width],
  }
  const ofLayer = (n: number) =>
    Object.entries(layer).map(([name, size]): [string, number[]] => [`blk.${n}.${name}`, size])
  return [
    ['token_embd', [width, TOKENS.length]],
    ['output_norm', [width]],
    ...Array.from({ length: layers }, (_, n) => ofLayer(n)).flat(),
  ]
}

/** Writes the header and leaves the rest a hole. Returns the number of parameters. */
export function writeBlankGguf(path: string, shape: Shape): number {
  const metadata = Object.entries({
    'general.architecture': 'llama',
    'llama.block_count': shape.layers,
    'llama.context_length': 4096,
    'llama.embedding_length': shape.width,
    'llama.feed_forward_length': 4 * shape.width,
    'llama.attention.head_count': shape.width / HEAD_WIDTH,
    'llama.attention.layer_norm_rms_epsilon': 1e-5,
    'tokenizer.ggml.model': 'llama',
    'tokenizer.ggml.tokens': TOKENS,
  })
  const tensors = tensorsOf(shape)
  const pieces: Buffer[] = [Buffer.from('GGUF'), u32(3), u64(tensors.length), u64(metadata.length)]
  for (const [key, value] of metadata) pieces.push(text(key), ...encoded(value))
  const aligned = (bytes: number) => Math.ceil(bytes / ALIGNMENT) * ALIGNMENT
  let offset = 0
  let parameters = 0
  for (const [name, dimensions] of tensors) {
    const count = dimensions.reduce((product, size) => product * size)
    const isMatrix = dimensions.length > 1
    pieces.push(
      text(`${name}.weight`),
      u32(dimensions.length),
      ...dimensions.map(u64),
      u32(isMatrix ? Q4_K.type : 0),
      u64(offset),
    )
    offset += aligned(isMatrix ? (count / 256) * Q4_K.blockBytes : 4 * count)
    parameters += count
  }
  const header = Buffer.concat(pieces)
  writeFileSync(path, header)
  truncateSync(path, aligned(header.length) + offset)
  return parameters
}
