/** An API token as its owner sees it after it has been made, which is without its secret. */
export interface TokenRow {
  id: string;
  name: string;
  readOnly: boolean;
  expiresAt: number;
  expired: boolean;
  usedAt?: number;
}

export const usualTokenDays = 90;
