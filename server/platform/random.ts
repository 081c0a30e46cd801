import { createHash } from "node:crypto";
import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import type { Random } from "@/core/basics/random";

/** The same words always give the same numbers. For assignment and tie-breaks, never for secrets. */
export function seeded(...words: (string | number)[]): Random {
  let generator: ReturnType<typeof xoroshiro128plus> | undefined;
  return () => {
    if (!generator) {
      generator = xoroshiro128plus(
        createHash("sha256").update(words.join("\n")).digest().readInt32BE(),
      );
      generator.jump();
    }
    return uniformFloat64(generator);
  };
}
