/** The one heading under which presets that repeat a paper are listed. */
export const replications = {
  title: "Replications of papers",
  hint: "For researchers: PTFA, Koala and YES AND, as their papers describe them.",
};
