import type { RefusalCode } from "@/core/basics/outcome";

export const statusOf: Record<RefusalCode, number> = {
  invalid: 400,
  "signed-out": 401,
  "read-only": 403,
  "no-access": 404,
  "not-found": 404,
  conflict: 409,
  "not-ready": 409,
  "needs-model": 409,
  "too-large": 413,
  throttled: 429,
  "model-failed": 502,
  unavailable: 503,
};
