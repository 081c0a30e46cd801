/** A picture's id has only letters, so that no mask takes it for a phone number or an outside id. */
export const picturePaths = /\/pictures\/([a-z]{32})/g;

export const picturePath = (id: string): string => `/pictures/${id}`;

/** Loading any other picture would tell a stranger's server who is reading. */
export const isOwnPicture = (url: string): boolean => /^\/pictures\/[a-z]{32}$/.test(url);

export const pictureIdsIn = (text: string): string[] =>
  [...text.matchAll(picturePaths)].map(([, id]) => id as string);

export function picturesIn(markdown: string): { alt: string; url: string }[] {
  return [...markdown.matchAll(/!\[((?:\\.|[^\]\\]){0,1000})\]\(\s*<?([^\s)>]*)/g)].map(
    ([, alt = "", url = ""]) => ({ alt: alt.trim(), url }),
  );
}

/** The Markdown that shows a picture. */
export function pictureMarkdown(url: string, alt: string): string {
  return `![${alt
    .replace(/\s+/g, " ")
    .trim()
    .replace(/[\\[\]|]/g, "\\$&")}](${url})`;
}
