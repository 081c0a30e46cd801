// The six letters by which people find a class when they cannot scan its QR code.

/** With no vowel, a code spells no word on the projector. L and Q look too like other characters. */
export const classCodeLetters = "BCDFGHJKMNPRSTVWXZ";
export const classCodeLength = 6;

/** Where a code is typed. */
export const classCodePath = "/join";

/** Characters that are in no code, and the letter that each is taken for from the back of a hall. */
const lookAlikes: Record<string, string> = {
  "0": "D",
  O: "D",
  "2": "Z",
  "5": "S",
  "6": "G",
  "8": "B",
  U: "V",
};

/** The code that someone meant, whatever its case, width or spacing. Nothing, if no code looks like that. */
export function readClassCode(typed: string): string | undefined {
  const letters = [
    ...typed
      .normalize("NFKC")
      .toUpperCase()
      .replace(/[^\p{L}\p{N}]|ー/gu, ""),
  ].map((character) => lookAlikes[character] ?? character);
  const isCode =
    letters.length === classCodeLength && letters.every((each) => classCodeLetters.includes(each));
  return isCode ? letters.join("") : undefined;
}

/** In two halves, which are easier to keep in mind. */
export const spacedClassCode = (code: string): string => `${code.slice(0, 3)} ${code.slice(3)}`;
