import { createHash, randomUUID } from 'node:crypto'
import { exportJWK, type GenerateKeyPairResult, generateKeyPair, SignJWT } from 'jose'

const ALGORITHM = 'RS256'

/** Signs A2A 0.1 notifications. The key lasts as long as the server, and receivers fetch it by its id. */
export class Signer {
  readonly #kid = randomUUID()
  #pair: Promise<GenerateKeyPairResult> | undefined

  async keySet() {
    return {
      keys: [{ ...(await exportJWK((await this.#keys()).publicKey)), kid: this.#kid, use: 'sig', alg: ALGORITHM }],
    }
  }

  async sign(body: string): Promise<string> {
    return new SignJWT({ request_body_sha256: createHash('sha256').update(body).digest('hex') })
      .setProtectedHeader({ alg: ALGORITHM, kid: this.#kid, typ: 'JWT' })
      .setIssuedAt()
      .sign((await this.#keys()).privateKey)
  }

  #keys(): Promise<GenerateKeyPairResult> {
    this.#pair ??= generateKeyPair(ALGORITHM)
    return this.#pair
  }
}
