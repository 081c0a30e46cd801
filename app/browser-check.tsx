import { headers } from "next/headers";
import type { ReactNode } from "react";

/**
 * Tailwind needs registered properties, which came with Firefox 128 and Safari 16.4. `toWellFormed`, which
 * Milliner calls, came with Chrome 111, the oldest that Next and Tailwind are built for.
 * This runs in the browsers that it turns away, so it is written for the oldest of them.
 */
const check = `if (!(window.CSS && CSS.registerProperty && "".toWellFormed)) {
  var style = document.createElement("style");
  style.textContent = "main { display: none !important } #old-browser { display: block !important }";
  document.head.appendChild(style);
}`;

/** An old browser ignores the style sheet, whose rules are all in layers. */
const look = { maxWidth: "28em", margin: "3em auto", padding: "0 1em", fontFamily: "sans-serif" };

interface Props {
  language: string;
  text: { title: string; needs: string; next: string; noScripts: string };
}

/** Takes the page's place in a browser that could not run a room, before its owner takes a seat or consents. */
export async function BrowserCheck({ language, text }: Props): Promise<ReactNode> {
  const policy = (await headers()).get("content-security-policy") ?? "";
  return (
    <>
      <div id="old-browser" role="alert" lang={language} style={{ ...look, display: "none" }}>
        <h1 style={{ fontSize: "1.25em", fontWeight: 600 }}>{text.title}</h1>
        <p style={{ margin: "1em 0" }}>{text.needs}</p>
        <p>{text.next}</p>
      </div>
      <script nonce={/'nonce-([^']+)'/.exec(policy)?.[1]} suppressHydrationWarning>
        {check}
      </script>
      <noscript>
        <p lang={language} style={look}>
          {text.noScripts}
        </p>
      </noscript>
    </>
  );
}
