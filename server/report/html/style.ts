// The console resets the browser's defaults and a file does not, so these rules rely on neither.

const light = `--paper: #fff; --ink: #1b1b22; --soft: #5c5c6b; --line: #e0e0e7; --sunken: #f0f0f4;
  --accent: #5243c9; --tint: #efedfd; --good: #146c3c; --good-tint: #e6f5ec;
  --warn: #80500a; --warn-tint: #fdf3dd; --bad: #b3261e; --bad-tint: #fdecea;`;

const dark = `--paper: #19191f; --ink: #ececf1; --soft: #a6a6b4; --line: #30303a; --sunken: #24242c;
  --accent: #a79dff; --tint: #262343; --good: #6fd39a; --good-tint: #152b1f;
  --warn: #efc06a; --warn-tint: #322810; --bad: #ff958c; --bad-tint: #3a1b19;`;

export const fileStyle = `
:root { color-scheme: light dark; }
body { margin: 0; background: #f7f7f9; }
main { max-width: 58rem; margin: 0 auto; padding: clamp(0px, 4vw - 1rem, 2rem); }
@media screen and (prefers-color-scheme: dark) { body { background: #111116; } }
@media print { body { background: none; } main { max-width: none; padding: 0; } }
`;

/** `everyPage` is Milliner's own wording, which is printed at the top of each sheet. */
export const reportStyle = (everyPage: string): string => `
.report { ${light}
  background: var(--paper); color: var(--ink); border: 1px solid var(--line); border-radius: 12px;
  padding: clamp(1rem, 5vw, 3rem); overflow-wrap: anywhere;
  font: 15px/1.5 ui-sans-serif, system-ui, -apple-system, "Segoe UI", Roboto, "Noto Sans", sans-serif; }
@media screen and (prefers-color-scheme: dark) { .report { ${dark} } }
:where(.report) * { box-sizing: border-box; margin: 0; padding: 0; }
.report a { color: var(--accent); text-decoration: underline; text-underline-offset: 2px; }
.report :is(h1, h2, h3, h4, h5, b, strong, th) { font-weight: 600; }
.report :is(h1, h2, h3, h4, h5, .lead, .together) { break-after: avoid; }
.report h1 { font-size: clamp(1.6em, 5vw, 2.2em); line-height: 1.15; letter-spacing: -0.02em; margin: 0.15em 0 0.3em; }
.report h2 { font-size: 1.45em; line-height: 1.25; letter-spacing: -0.01em; }
.report h3 { font-size: 1.13em; margin: 1.8em 0 0.5em; }
.report h4 { font-size: 1.03em; }
.report h5 { font-size: 0.87em; }
.report ul { list-style: disc; padding-inline-start: 1.3em; }
.report ol { list-style: decimal; padding-inline-start: 1.7em; }
.report :is(.soft, footer, summary) { color: var(--soft); font-size: 0.87em; font-weight: 400; }
.report .eyebrow { color: var(--accent); font-size: 0.8em; font-weight: 600; letter-spacing: 0.06em; text-transform: uppercase; }
.report .simulated { margin-bottom: 1.5em; padding: 0.8em 1em; border: 2px solid; border-radius: 8px; background: var(--warn-tint); color: var(--warn); }
.report .tag { display: inline-block; padding: 0.1em 0.5em; border-radius: 6px; background: var(--sunken); color: var(--soft); font-size: 12px; font-weight: 500; white-space: normal; }
.report .tag.decided { background: var(--good-tint); color: var(--good); }
.report .tag.failed { background: var(--bad-tint); color: var(--bad); }
.report .tag.running { background: var(--warn-tint); color: var(--warn); }
.report .tag.model { background: var(--tint); color: var(--accent); }
.report .figures { display: grid; grid-template-columns: repeat(4, 1fr); gap: 0.6em; margin-top: 1.5em; padding: 0; list-style: none; }
.report .figures li { padding: 0.7em 0.9em; border-radius: 8px; background: var(--sunken); color: var(--soft); }
.report .figures b { display: block; color: var(--ink); font-size: 1.7em; line-height: 1.2; }
.report .contents { margin-top: 1.5em; }
.report .contents li { padding: 0.2em 0; }
.report > section { margin-top: 2.6em; padding-top: 1.6em; border-top: 2px solid var(--ink); }
.report .tally { display: flex; flex-wrap: wrap; align-items: center; gap: 0.4em 0.6em; margin-top: 0.7em; }
.report .decisions { padding: 0; list-style: none; }
.report .decisions li { margin-top: 0.9em; }
.report .decision { display: flex; justify-content: space-between; align-items: baseline; gap: 1em; font-size: 1.07em; }
.report .decision b { white-space: nowrap; font-variant-numeric: tabular-nums; }
.report .bar { height: 10px; margin: 0.3em 0 0.2em; border-radius: 5px; background: var(--sunken); }
.report .bar div { height: 100%; min-width: 4px; border-radius: 5px; background: var(--accent); }
.report .answers { display: grid; grid-template-columns: repeat(auto-fill, minmax(14em, 1fr)); gap: 0.7em; }
.report :is(.option, .answers > div) { padding: 0.9em 1.1em; border: 1px solid var(--line); border-radius: 8px; }
.report .option { margin: 0.7em 0; }
.report .option.claim { border-style: dashed; border-color: var(--accent); }
.report .sides { display: grid; grid-auto-flow: column; grid-auto-columns: 1fr; gap: 0 1.6em; }
.report .sides > div { min-width: 0; margin-top: 0.7em; }
.report .for { --side: var(--good); }
.report .against { --side: var(--bad); }
.report .sides h5 { color: var(--side); }
.report blockquote { margin-top: 0.55em; padding-inline-start: 0.8em; border-inline-start: 2px solid var(--side, var(--line)); }
.report blockquote p { white-space: pre-line; }
.report blockquote:target { background: var(--tint); scroll-margin: 30vh; }
.report footer a { display: inline-block; min-height: 24px; }
.report :is(summary, .more) { margin-top: 0.6em; }
.report summary { min-height: 24px; cursor: pointer; }
.report .more a { display: inline-block; min-width: 26px; line-height: 24px; text-align: center; }
.report .bare li { padding: 0.15em 0; }
.report table { width: 100%; border-collapse: collapse; font-size: 0.95em; }
.report :is(th, td) { padding: 0.4em 0.8em 0.4em 0; border-bottom: 1px solid var(--line); text-align: start; vertical-align: top; }
.report thead th { color: var(--soft); font-size: 0.87em; }
.report th:first-child { width: 36%; }
.report th a { display: inline-block; min-height: 24px; }
.report .single, .report .single li { display: inline; padding: 0; }
.report > :is(.method, .cited) { border-top: 1px solid var(--line); font-size: 0.9em; }
.report :is(.method, .cited) h2 { font-size: 1.2em; }
.report .method p { margin-top: 0.5em; color: var(--soft); }
.report .cited > div { columns: 19em; column-gap: 2em; margin-top: 0.7em; }
.report .cited blockquote { margin: 0 0 0.6em; }
.report :is(blockquote, tr, li, .together, .claim, .method, .answers > div) { break-inside: avoid; }
@media screen and (max-width: 40em) {
  .report .figures { grid-template-columns: 1fr 1fr; }
  .report .sides { display: block; }
  .report :is(th, td) > .soft { display: block; }
}
@page { margin: 18mm 16mm;
  @top-center { content: ${JSON.stringify(everyPage)}; font: 600 9pt sans-serif; color: #80500a; }
  @bottom-center { content: counter(page) " / " counter(pages); font: 8pt sans-serif; color: #5c5c6b; } }
@media print {
  :root:has(.report) { color-scheme: light; }
  body:has(.report) { background: none; }
  .report { padding: 0; border: 0; font-size: 10pt; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
  .report a { color: inherit; text-decoration: none; }
  .report :is(footer a, th a, summary) { min-height: 0; list-style: none; }
  .report .option { box-decoration-break: clone; }
  .report .question + .question { break-before: page; margin-top: 0; }
}
`;
