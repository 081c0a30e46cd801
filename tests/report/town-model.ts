/** Stands in for a model: it joins options by their last word, quotes each post, and sorts by key words. */
export function townModel(given) {
  if (given.posts)
    return {
      passages: given.posts.map(({ post, text }) => ({ post, quote: text.split(". ")[0] })),
    };
  if (given.options) {
    const last = ({ text }) => text.split(" ").at(-1).toLowerCase();
    const sets = [...new Set(given.options.map(last))].map((word) => ({
      options: given.options.filter((each) => last(each) === word).map(({ option }) => option),
    }));
    return { same: sets.filter(({ options }) => options.length > 1) };
  }
  const matching = (pattern) =>
    given.passages.filter(({ text }) => pattern.test(text)).map(({ passage }) => passage);
  const view = (statement, pro, contra) => ({
    view: given.views.find((each) => each.statement === statement)?.view ?? 0,
    statement,
    for: matching(pro),
    against: contra ? matching(contra) : [],
  });
  return {
    views: [
      view("Children need somewhere to play.", /children/i),
      view("The centre needs more parking.", /need.*parking/i, /enough parking/i),
    ],
  };
}
