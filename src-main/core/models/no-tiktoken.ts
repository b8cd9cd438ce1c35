// Stands in the build for js-tiktoken. LlamaIndex sets that up as it loads, which takes half a second and 5 MB of code,
// and it counts tokens for OpenAI's models, not ours.

function refuse(): never {
  throw new Error('tiktoken is not part of this build')
}

export const getEncoding = () => ({ encode: refuse, decode: refuse })
