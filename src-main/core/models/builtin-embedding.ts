import { BaseEmbedding } from 'llamaindex'

/** The built-in embedder as a LlamaIndex model, whichever process `embed` runs it in. */
export class BuiltinEmbedding extends BaseEmbedding {
  constructor(embed: (texts: string[]) => Promise<number[][]>) {
    super()
    this.getTextEmbeddings = embed
  }

  async getTextEmbedding(text: string): Promise<number[]> {
    return (await this.getTextEmbeddings([text]))[0] ?? []
  }
}
