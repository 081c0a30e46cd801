import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";

/** Encrypts the keys of outside services with the server's secret, so that a backup cannot use them. */
export class KeySafe {
  private readonly key: Buffer;

  constructor(secret: string) {
    // The label is part of every stored key's encryption, so it must never change.
    this.key = Buffer.from(hkdfSync("sha256", secret, "", "model keys", 32));
  }

  seal(text: string): string {
    const nonce = randomBytes(12);
    const cipher = createCipheriv("aes-256-gcm", this.key, nonce);
    const body = Buffer.concat([cipher.update(text), cipher.final()]);
    return Buffer.concat([nonce, cipher.getAuthTag(), body]).toString("base64");
  }

  /** Throws if it was sealed under another secret. */
  unseal(sealed: string): string {
    const bytes = Buffer.from(sealed, "base64");
    const cipher = createDecipheriv("aes-256-gcm", this.key, bytes.subarray(0, 12));
    cipher.setAuthTag(bytes.subarray(12, 28));
    return Buffer.concat([cipher.update(bytes.subarray(28)), cipher.final()]).toString();
  }
}
