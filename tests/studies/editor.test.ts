import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { describe, expect, test } from "vitest";
import { EditorContext } from "@/components/editor/design/context";
import { added, askedAgain, duplicated, moved, removed } from "@/components/editor/design/items";
import { nameFor, pagesIn, rivalNames } from "@/components/editor/design/names";
import { outlineOf, stepsOf } from "@/components/editor/design/outline";
import { edited } from "@/components/editor/design/references";
import { StepEditor } from "@/components/editor/design/step-editor";
import { pathText } from "@/core/basics/paths";
import { blank, mappingOf, valueAt, withValueAt } from "@/core/contract/form-paths";
import { questionsIn } from "@/core/study/analysis/scales";
import { studyPresets } from "@/server/studies/design/presets";
import { designForm, parseDesign } from "@/server/studies/read-design";
import { asSaved } from "@/server/studies/screens/draft-preview";
import { quotesFor } from "@/server/studies/screens/quote-choices";
import { plainDesign, presetDesign } from "../support/study";

const preset = (name) => parseDesign(presetDesign(name)).value;
const set = (design, path, value) => edited(designForm, design, path, value);
const problemsOf = (design) => parseDesign(asSaved(design).value).error;

describe("every field of a design", () => {
  /** The path of each field, through the first item of each list, with the siblings that it needs. */
  function fieldsOf(schema, at = "") {
    const mapping = mappingOf(schema);
    if (mapping.items) return fieldsOf(mapping.items, `${at}item 1 › `);
    return Object.entries(mapping.properties ?? {}).flatMap(([name, field]) => [
      at + name,
      ...fieldsOf(field, `${at}${name} › `),
    ]);
  }

  /** Makes what holds a field, and sets the siblings that it depends on. */
  function leadingTo(form, path) {
    let design = preset("blank");
    let [schema, at] = [form, ""];
    const meet = (name) => {
      const { when = {}, belongsTo } = schema.properties[name];
      const wanted = {
        ...(name === "equals" && { [belongsTo]: ["earlier"] }),
        ...(name.startsWith("reversed") && { scale: ["mood"] }),
        ...(name === "key" && when.type && { attention: [true] }),
        ...when,
      };
      if (name === "effectSd") design = withValueAt(form, design, "analysis › outcome", "evenness");
      for (const [other, [value]] of Object.entries(wanted)) {
        meet(other);
        design = withValueAt(form, design, at + other, value);
      }
    };
    for (const part of path.split(" › ")) {
      if (at && valueAt(design, at.slice(0, -3)) === undefined)
        design = withValueAt(
          form,
          design,
          at.slice(0, -3),
          schema.items ? [] : (blank(schema) ?? "?"),
        );
      if (part !== "item 1") {
        schema = mappingOf(schema);
        meet(part);
      }
      schema = part === "item 1" ? schema.items : schema.properties[part];
      at += `${part} › `;
    }
    return design;
  }

  /** These can only come with a file, so they are shown once they are there, to be dropped. */
  const fromFiles = {
    "conditions › item 1 › settings": { guidance: "Old" },
    "beforeLobby › item 1 › onlyIn": ["a"],
    "beforeLobby › item 1 › groupStep": { name: "early" },
    "atEnd › item 1 › groupStep": { name: "late" },
  };

  function isReached(form, path) {
    const led = leadingTo(form, path);
    const design = path in fromFiles ? withValueAt(form, led, path, fromFiles[path]) : led;
    const step = stepsOf(outlineOf(form, design)).find(({ path: own, fields }) =>
      fields ? fields.includes(path.split(" › ")[0]) : `${path} › `.startsWith(`${own} › `),
    );
    // A list of steps is the outline's own, and is reached through its items.
    if (!step) return fieldsOf(form).some((each) => each.startsWith(`${path} › item 1`));
    const html = renderToStaticMarkup(
      createElement(
        EditorContext,
        { value: { form, design, chosen: path } },
        createElement(StepEditor, { step }),
      ),
    );
    const [, after = ""] = html.split(`data-field="${path}"`);
    // A field's own part of the page ends where the next field's begins.
    const own = after.split(new RegExp(`data-field="(?!${path} › )`))[0];
    return /<(input|textarea|select|button)|Add .* first|Choose a question first|lobby first/.test(
      own,
    );
  }
  const unreached = (form) => fieldsOf(form).filter((path) => !isReached(form, path));

  test("has a control", () => {
    expect(fieldsOf(designForm).length).toBeGreaterThan(150);
    expect(unreached(designForm)).toEqual([]);
  });

  test("that is added to the schema later gets one by itself", () => {
    const form = structuredClone(designForm);
    const { conditions, lobby, topics, atEnd } = form.properties;
    const owners = [form, conditions.items, lobby, mappingOf(topics.items), atEnd.items];
    const persona = { type: "object", properties: { age: { type: "integer", title: "Age" } } };
    for (const { properties } of owners)
      Object.assign(properties, {
        newSwitch: { type: "boolean", title: "New" },
        newTexts: { type: "array", title: "New", items: { type: "string" } },
        newList: { type: "array", title: "New", items: persona },
        newGroup: { ...persona, title: "New" },
      });
    const fresh = fieldsOf(form).filter((path) => path.includes("new"));
    expect(fresh).toHaveLength(30);
    expect(fresh.filter((path) => !isReached(form, path))).toEqual([]);
  });
});

const side = { name: "side", title: "Side?", type: "single", choices: ["Left", "Right"] };
const linked = () =>
  parseDesign(
    plainDesign({
      conditions: [{ name: "a" }, { name: "b" }],
      beforeLobby: [
        {
          title: "You",
          questions: [
            { ...side, key: ["Left"] },
            { name: "why", title: "Why?", type: "text", showIf: "side", equals: "Left" },
          ],
        },
      ],
      afterEachRound: [
        {
          title: "Again",
          text: "On one side you said {{ answer.side }}, as {{answer.why}}.",
          onlyIn: ["b"],
          questions: [{ ...side, name: "again", key: ["Left"], pairedWith: "side" }],
        },
      ],
      lobby: { mix: ["side"], match: ["side"], seats: [{ question: "side", answers: ["Left"] }] },
    }),
  ).value;
const first = "beforeLobby › item 1 › questions › item 1";

test("a new name or wording takes every reference along", () => {
  let design = set(linked(), `${first} › title`, "Which wing do you prefer?");
  design = set(design, `${first} › choices`, ["Port", "Right"]);
  design = set(design, "conditions › item 2 › name", "treated");
  const name = "which_wing_prefer";
  expect(design).toMatchObject({
    beforeLobby: [
      {
        questions: [
          { name, key: ["Port"] },
          { showIf: name, equals: "Port" },
        ],
      },
    ],
    afterEachRound: [
      {
        text: `On one side you said {{answer.${name}}}, as {{answer.why}}.`,
        onlyIn: ["treated"],
        questions: [{ pairedWith: name, choices: ["Port", "Right"], key: ["Port"] }],
      },
    ],
    lobby: { mix: [name], match: [name], seats: [{ question: name, answers: ["Port"] }] },
  });
  expect(problemsOf(design)).toBeUndefined();
});

test("a name that someone wrote stays, and a suggested one never takes another's", () => {
  const own = set(set(linked(), `${first} › name`, "mine"), `${first} › title`, "Other");
  expect(valueAt(own, `${first} › name`)).toBe("mine");
  expect(valueAt(set(linked(), `${first} › title`, "Why"), `${first} › name`)).toBe("why_2");
  expect(["Ça va, Zoë?", "好み", "3 things"].map(nameFor)).toEqual([
    "ca_va_zoe",
    "question",
    "things",
  ]);
  expect([...rivalNames(linked(), first)].sort()).toEqual([
    "again",
    "ballot_choice",
    "ballot_decided",
    "why",
  ]);
});

test("removing a condition reports its pages, and does not give them to everyone", () => {
  expect(problemsOf(removed(designForm, linked(), "conditions › item 2"))).toMatch(/onlyIn: No/);
});

test("a topic is plain text until it gains more, and again once it has lost that", () => {
  const at = "topics › item 1";
  const plain = set(preset("blank"), `${at} › question`, "Where to?");
  const task = set(plain, `${at} › material`, "A map");
  expect([plain, task, set(task, `${at} › material`, "")].map(({ topics }) => topics[0])).toEqual([
    "Where to?",
    { question: "Where to?", material: "A map" },
    "Where to?",
  ]);
  expect(problemsOf(set(plain, `${at} › question`, undefined))).toMatch(/question: Required/);
});

test.each(Object.keys(studyPresets))(
  "whatever is added to or copied in %s can be saved",
  (name) => {
    const design = preset(name);
    const items = [
      // A class has one cell, and says so if it is given a second.
      ...(design.lobby.hosted ? [] : ["conditions › item 1"]),
      ...pagesIn(design).map(({ path }) => path),
      ...questionsIn(design)
        .slice(0, 4)
        .map(({ path }) => pathText(path)),
    ];
    for (const path of items)
      expect(problemsOf(duplicated(designForm, design, path).design), path).toBeUndefined();
    const page = added(designForm, design, "afterEachRound");
    let grown = added(designForm, page.design, "conditions").design;
    grown = added(designForm, grown, "topics").design;
    for (const type of designForm.properties.atEnd.items.properties.questions.items.properties.type
      .enum)
      grown = added(designForm, grown, `${page.focus} › questions`, type).design;
    expect(problemsOf(grown) ?? "").not.toMatch(/afterEachRound|topics/);
  },
);

test("a question can be asked again, and moved to another page", () => {
  const { design, focus } = askedAgain(designForm, linked(), first);
  expect(focus).toBe("afterEachRound › item 2 › questions › item 1");
  expect(valueAt(design, focus)).toMatchObject({ name: "side_after", pairedWith: "side" });
  const { afterEachRound } = moved(
    designForm,
    design,
    focus,
    "afterEachRound › item 1 › questions",
    0,
  ).design;
  expect(afterEachRound.map(({ questions }) => questions.map(({ name }) => name))).toEqual([
    ["side_after", "again"],
    [],
  ]);
  expect(problemsOf(design)).toBeUndefined();
});

test("a text is offered only the quotes that are known at its step", () => {
  const marks = (design, field) => quotesFor(design, field).value.map(({ mark }) => mark);
  const statement = preset("common-statement");
  expect(marks(statement, "beforeEachRound › item 1 › text")).toEqual(["{{question}}"]);
  expect(marks(statement, "beforeEachRound › item 2 › groupStep › prompt")).toEqual([
    "{{question}}",
    "{{group.stance_before}}",
    "{{group.opinion}}",
  ]);
  expect(marks(statement, "beforeEachRound › item 3 › text")).toContain("{{winner.drafts}}");
  expect(marks(linked(), "beforeLobby › item 1 › text")).toEqual([]);
  expect(marks(linked(), "topics › item 1 › briefs › item 2")).toContain("{{answer.side}}");
  expect(marks(linked(), "topics › item 1 › material")).not.toContain("{{answer.side}}");
  expect(quotesFor(linked(), "atEnd › item 9 › text").ok).toBe(false);
});
