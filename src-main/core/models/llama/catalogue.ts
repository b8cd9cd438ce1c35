// The chat models that Pincite recommends. This is data: newer models belong here as they appear.

/** The largest first. `leastMemory` leaves room for the app and for other programs. */
const CHAT_MODELS = [
  {
    billions: 9,
    leastMemory: 15e9,
    repository: 'unsloth/Qwen3.5-9B-GGUF',
    revision: '3885219b6810b007914f3a7950a8d1b469d598a5',
    file: 'Qwen3.5-9B-Q4_K_M.gguf',
    bytes: 5_680_522_464,
    inOllama: { name: 'qwen3.5:9b', bytes: 6.6e9 },
  },
  {
    billions: 4,
    leastMemory: 7e9,
    repository: 'unsloth/Qwen3.5-4B-GGUF',
    revision: 'e87f176479d0855a907a41277aca2f8ee7a09523',
    file: 'Qwen3.5-4B-Q4_K_M.gguf',
    bytes: 2_740_937_888,
    inOllama: { name: 'qwen3.5:4b', bytes: 3.4e9 },
  },
]
const SMALLEST = {
  billions: 2,
  leastMemory: 0,
  repository: 'unsloth/Qwen3.5-2B-GGUF',
  revision: 'f6d5376be1edb4d416d56da11e5397a961aca8ae',
  file: 'Qwen3.5-2B-Q4_K_M.gguf',
  bytes: 1_280_835_840,
  inOllama: { name: 'qwen3.5:2b', bytes: 2.7e9 },
}

export const DOWNLOADABLE = [...CHAT_MODELS, SMALLEST]
export type Downloadable = typeof SMALLEST

/** At this many tokens a second, an ordinary prompt is read in about ten seconds. */
const WANTED_TOKENS_PER_SECOND = 100

/** The largest model that fits and is quick enough. `speed` is as in `MachineSpeed`. */
export const recommendedFor = (memoryBytes: number, speed: number): Downloadable =>
  CHAT_MODELS.find(
    ({ leastMemory, billions }) => memoryBytes >= leastMemory && speed / billions >= WANTED_TOKENS_PER_SECOND,
  ) ?? SMALLEST
