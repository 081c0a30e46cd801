import type { ReactNode } from "react";
import ReactMarkdown, { type Components, type Options } from "react-markdown";

const heading: Components["h1"] = ({ children }) => <p className="font-semibold">{children}</p>;

const components: Components = {
  a: ({ href, children }) => (
    <a href={href || undefined} target="_blank" rel="noreferrer nofollow">
      {children}
    </a>
  ),
  ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((level) => [`h${level}`, heading])),
};

/** Lists and quotes within each other overflow the parser's stack, and nobody means a dozen. */
const nestedTooDeep = /^(?:[ \t]*(?:>|[-+*][ \t]|\d{1,9}[.)][ \t])){12}/m;

/** HTML in the text stays text, and links with unsafe schemes lose their address. */
export default function Markdown({
  text,
  remarkPlugins,
  components: more,
}: { text: string } & Pick<Options, "remarkPlugins" | "components">): ReactNode {
  if (nestedTooDeep.test(text)) return <p className="whitespace-pre-wrap">{text}</p>;
  return (
    <ReactMarkdown remarkPlugins={remarkPlugins} components={{ ...components, ...more }}>
      {text}
    </ReactMarkdown>
  );
}
