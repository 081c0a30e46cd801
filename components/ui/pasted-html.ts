// A word processor shows some of its meaning only by formatting, which a plain copy of the text loses.

const pairs = (from: string, to: string): Map<string, string> =>
  new Map([...from].map((char, at) => [char, [...to][at] as string]));

const raised = pairs("0123456789+-−–=()ni", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿⁱ");
const lowered = pairs("0123456789+-−–=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎");
/** In the font Symbol, "5 mg" reads as "5 μg". */
const inSymbolFont = pairs(
  "abcdefghijklmnopqrstuvwxyzCDFGLPQSWXY£³´¸¹»®¬¥·",
  "αβχδεφγηιϕκλμνοπθρστυϖωξψζΧΔΦΓΛΠΘΣΩΞΨ≤≥×÷≠≈→←∞•",
);

/** Ordinal endings, signs and a footnote's [1] read the same on the line. */
const readsTheSame = /^(?:st|nd|rd|th|[®™©*†‡°º]+|\[\w+\]|)$/;

function shifted(text: string, forms: Map<string, string>, sign: string): string {
  return text.replace(/\S(?:.*\S)?/s, (inner) => {
    if (readsTheSame.test(inner)) return inner;
    const chars = [...inner].map((char) => forms.get(char));
    return chars.every(Boolean) ? chars.join("") : `${sign}(${inner})`;
  });
}

/** Spreadsheets and some word processors format by class. */
function inlineStyles(page: Document): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync([...page.querySelectorAll("style")].map((each) => each.textContent).join("\n"));
  for (const rule of [...sheet.cssRules].reverse())
    if (rule instanceof CSSStyleRule)
      for (const node of page.body.querySelectorAll(rule.selectorText))
        node.setAttribute("style", `${rule.style.cssText};${node.getAttribute("style") ?? ""}`);
}

function styleOf(node: Element, property: string): string {
  const pattern = new RegExp(`(?:^|;)\\s*${property}\\s*:\\s*([^;]*)`, "gi");
  return [...(node.getAttribute("style") ?? "").matchAll(pattern)].at(-1)?.[1] ?? "";
}

const isStruck = (node: Element): boolean =>
  node.matches("s, strike, del") ||
  styleOf(node, "text-decoration(?:-line)?").includes("line-through");

const isHidden = (node: Element): boolean =>
  node.matches("[hidden], .MsoCommentReference") ||
  styleOf(node, "display").startsWith("none") ||
  styleOf(node, "mso-element") === "comment-list";

interface Pasted {
  body: HTMLElement;
  /** Its words differ from the plain text that was copied with it. */
  corrected: boolean;
  /** What could be seen in the original, and is not here. */
  leftOut: string[];
}

/** Copied HTML, with its words as they read on the page. */
export function readPasted(html: string): Pasted {
  const page = new DOMParser().parseFromString(html, "text/html");
  const { body } = page;
  inlineStyles(page);
  for (const node of body.querySelectorAll("style, script")) node.remove();
  const before = body.textContent;
  const leftOut = new Set<string>();
  // Inner elements come first, and so have their final text when an outer one reads it.
  for (const node of [...body.querySelectorAll("*")].reverse()) {
    const text = node.textContent ?? "";
    const position = styleOf(node, "vertical-align");
    const isPicture = node.matches("img, svg, math");
    if (isPicture) leftOut.add("pictures or equations");
    if (isStruck(node) && text.trim()) leftOut.add("struck-out text");
    if (isPicture || isStruck(node) || isHidden(node)) {
      // A cell stays, so that the others keep their columns.
      if (node.matches("td, th")) node.replaceChildren();
      else node.remove();
    } else if (node.matches("sup") || position.startsWith("super"))
      node.textContent = shifted(text, raised, "^");
    else if (node.matches("sub") || position.startsWith("sub"))
      node.textContent = shifted(text, lowered, "_");
    else if (/^\W*symbol\b/i.test(styleOf(node, "font-family") || node.getAttribute("face") || ""))
      for (const child of node.childNodes)
        if (child instanceof Text)
          child.data = child.data.replace(/./g, (char) => {
            // Word also writes these characters in the range of private use, 0xF000 higher.
            const plain = /[\uf020-\uf0ff]/.test(char)
              ? String.fromCharCode(char.charCodeAt(0) - 0xf000)
              : char;
            return inSymbolFont.get(plain) ?? plain;
          });
  }
  return { body, corrected: body.textContent !== before, leftOut: [...leftOut] };
}

export const blocks = "p, div, br, li, ul, ol, tr, table, blockquote, pre, h1, h2, h3, h4, h5, h6";

/** What was copied, for a field without formatting. */
export function pastedText(copied: DataTransfer): string {
  const html = copied.getData("text/html");
  const pasted = html ? readPasted(html) : undefined;
  if (!pasted?.corrected) return copied.getData("text/plain");
  // A new line in HTML's source is only a space, so the ends of blocks are marked by another character.
  for (const node of pasted.body.querySelectorAll(blocks)) node.after("\0");
  for (const node of pasted.body.querySelectorAll("td, th")) node.after(" ");
  const lines = (pasted.body.textContent ?? "").replace(/\s+/g, " ").split("\0");
  return lines.flatMap((line) => line.trim() || []).join("\n");
}
