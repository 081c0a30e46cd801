// How the imitation of Slack checks, shows and fills in blocks.

const within = (text, most) => typeof text === "string" && text.length > 0 && text.length <= most;
const distinct = (ids) => new Set(ids.filter(Boolean)).size === ids.filter(Boolean).length;

function isSound({ type, elements, element, label }) {
  if (type === "rich_text")
    return elements.every(
      (section) =>
        section.elements.length > 0 &&
        section.elements.every((part) => part.type !== "text" || part.text),
    );
  if (type === "actions")
    return (
      elements.length > 0 &&
      elements.length <= 25 &&
      distinct(elements.map(({ action_id }) => action_id)) &&
      elements.every(
        ({ text, value, confirm }) =>
          within(text.text, 75) &&
          within(value, 2_000) &&
          (!confirm || within(confirm.text.text, 300)),
      )
    );
  if (type !== "input" || !within(label.text, 2_000) || element.max_length > 3_000) return false;
  const { options } = element;
  return (
    !options ||
    (options.length > 0 &&
      options.length <= 100 &&
      options.every(({ text, value }) => within(text.text, 75) && within(value, 150)))
  );
}

/** Whether Slack would refuse these blocks. */
export const blockFault = (blocks, most) =>
  blocks.length > most ||
  !distinct(blocks.map(({ block_id }) => block_id)) ||
  !blocks.every(isSound);

export const wordsIn = (blocks) =>
  blocks
    .map(({ type, elements }) =>
      type === "actions"
        ? elements.map(({ text }) => `[${text.text}]`).join(" ")
        : elements
            .flatMap((section) => section.elements.map(({ text, fallback }) => text ?? fallback))
            .join(""),
    )
    .join("\n")
    .replaceAll("\u2060", "");

/** Each button, with the words that it stands under. */
export const buttonsIn = (blocks = []) =>
  blocks.flatMap(({ type, elements }, place) =>
    type === "actions"
      ? elements.map((button) => ({ ...button, under: wordsIn(blocks.slice(place - 1, place)) }))
      : [],
  );

/** A form's state once these answers are given. Other fields keep what they began with. */
export function fieldsOf({ blocks }, given) {
  const inputs = blocks.filter(({ type }) => type === "input");
  for (const name of Object.keys(given))
    if (!inputs.some(({ block_id }) => block_id === name))
      throw new Error(`The form has only ${inputs.map(({ block_id }) => block_id)}`);
  return Object.fromEntries(
    inputs.map(({ block_id, element, optional }) => {
      const { type, options, action_id } = element;
      const answer = given[block_id];
      const pick = (label) => options.find(({ text }) => text.text.includes(label));
      const [key, value] = {
        static_select: () => ["selected_option", answer ? pick(answer) : element.initial_option],
        multi_static_select: () => ["selected_options", answer?.map(pick)],
      }[type]?.() ?? ["value", answer ?? element.initial_value];
      if (!value && !optional) throw new Error(`"${block_id}" must be filled in`);
      return [block_id, { [action_id]: { type, [key]: value ?? null } }];
    }),
  );
}
