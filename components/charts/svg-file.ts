import { ink, soft, wrapped } from "./drawing";

const margin = 16;

function element(name: string, attributes: Record<string, string | number> = {}): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  return made;
}

/** The drawings in `holder`, one under another and beneath their title, as a file that stands alone. */
export function svgFile(holder: HTMLElement, title: string, about = ""): string {
  const width = holder.clientWidth;
  const root = element("svg", { "font-family": "system-ui, sans-serif", "font-size": 12 });
  root.appendChild(element("title")).textContent = title;
  root.append(element("rect", { width: "100%", height: "100%", fill: "var(--color-surface)" }));
  let y = margin;
  const write = (text: string, size: number, style: Record<string, string>): void => {
    for (const line of text ? wrapped(text, (width * 11) / size) : []) {
      y += size + 4;
      const attributes = { x: margin, y: y - 4, "font-size": size, ...style };
      root.appendChild(element("text", attributes)).textContent = line;
    }
  };
  write(title, 14, { fill: ink, "font-weight": "600" });
  write(about, 12, { fill: soft });
  y += 8;
  for (const drawing of holder.querySelectorAll("svg")) {
    const group = root.appendChild(element("g", { transform: `translate(${margin} ${y})` }));
    group.append(...drawing.cloneNode(true).childNodes);
    y += Number(drawing.getAttribute("height"));
  }
  const size = { width: width + 2 * margin, height: y + margin };
  for (const [key, value] of Object.entries({
    ...size,
    viewBox: `0 0 ${size.width} ${size.height}`,
  }))
    root.setAttribute(key, String(value));
  // A file has no style sheet behind it, so each colour is written out as it now appears.
  const theme = getComputedStyle(holder);
  return new XMLSerializer()
    .serializeToString(root)
    .replace(/var\((--color-[\w-]+)\)/g, (_, name: string) => theme.getPropertyValue(name));
}
