/** A picture's id has only letters, so that no mask takes it for a phone number or an outside id. */
export const pictureAddresses = /\/pictures\/([a-z]{32})/g;

export const pictureAddress = (id: string): string => `/pictures/${id}`;

/** Loading any other picture would tell a stranger's server who is reading. */
export const isOwnPicture = (address: string): boolean => /^\/pictures\/[a-z]{32}$/.test(address);

export const pictureIdsIn = (text: string): string[] =>
  [...text.matchAll(pictureAddresses)].map(([, id]) => id as string);

export function picturesIn(markdown: string): { alt: string; address: string }[] {
  return [...markdown.matchAll(/!\[((?:\\.|[^\]\\]){0,1000})\]\(\s*<?([^\s)>]*)/g)].map(
    ([, alt = "", address = ""]) => ({ alt: alt.trim(), address }),
  );
}

/** The Markdown that shows a picture. */
export function pictureMarkdown(address: string, alt: string): string {
  return `![${alt
    .replace(/\s+/g, " ")
    .trim()
    .replace(/[\\[\]|]/g, "\\$&")}](${address})`;
}
