import type { InputBlock, ModalView, PlainTextOption } from "@slack/types";
import type { z } from "zod";
import { limits } from "@/core/basics/limits";
import { openOptions, optionAt, optionsToChoose, rankedOptions } from "@/core/room/board";
import {
  type ControlName,
  controlChoices,
  modelOnlyControls,
  writtenControls,
} from "@/core/room/controls";
import { decisionRules } from "@/core/room/events";
import { hatsOnOffer, openGoRound } from "@/core/room/go-rounds";
import type { Option } from "@/core/room/state";
import { shownText } from "@/core/room/words";
import type { SlackChannel } from "@/server/discussions/slack-manifest";
import { languageOf, listLanguages } from "@/server/platform/language";
import { plain, type RoomForm, words } from "./blocks";
import type { Shown } from "./board";
import type { formNote } from "./form-answers";

type Pick = [value: string | number | boolean, label: string];

/** Slack's limits on the choices in a list, and on the length of a text field. */
const most = { picks: 100, chars: 3_000 };

function field(
  name: string,
  label: string,
  element: InputBlock["element"],
  optional = false,
): InputBlock {
  return {
    type: "input",
    block_id: name,
    label: plain(label, 2_000),
    optional,
    element: { ...element, action_id: "value" },
  };
}

const typed = (chars: number, initial?: string): InputBlock["element"] => ({
  type: "plain_text_input",
  multiline: chars > limits.optionChars,
  max_length: Math.min(chars, most.chars),
  initial_value: initial,
});

const optionsOf = (picks: Pick[]): PlainTextOption[] =>
  picks
    .slice(0, most.picks)
    .map(([value, label]) => ({ value: String(value), text: plain(label, 75) }));

function select(picks: Pick[], initial?: Pick[0]): InputBlock["element"] {
  const options = optionsOf(picks);
  return {
    type: "static_select",
    options,
    initial_option: options.find(({ value }) => value === String(initial)),
  };
}

function modal(
  title: string,
  submit: string,
  note: z.input<typeof formNote>,
  blocks: ModalView["blocks"],
): ModalView {
  return {
    type: "modal",
    title: plain(title, 24),
    submit: plain(submit, 24),
    private_metadata: JSON.stringify(note),
    blocks,
  };
}

export function startForm(
  { id: channel, name: channelName }: SlackChannel,
  facilitators: { ref: string; title: string }[],
): ModalView {
  const { ui } = languageOf("en");
  return modal(ui("slack.start"), ui("room.start"), { form: "start", channel, channelName }, [
    field("question", ui("slack.question"), typed(limits.questionChars)),
    field(
      "facilitator",
      ui("slack.facilitator"),
      select(
        facilitators.map(({ ref, title }) => [ref, title]),
        "six-hats",
      ),
    ),
    field("minutes", ui("slack.minutes"), {
      type: "number_input",
      is_decimal_allowed: false,
      initial_value: "20",
      min_value: "1",
      max_value: String(limits.roomMinutes),
    }),
    field(
      "rule",
      ui("slack.rule"),
      select(
        decisionRules.map((rule) => [rule, ui(`board.rule.${rule}`, { count: 3 })]),
        "unanimity",
      ),
    ),
    field(
      "language",
      ui("slack.language"),
      select(
        listLanguages().map(({ code, name }) => [code, name]),
        "en",
      ),
    ),
  ]);
}

/** Nothing, if the room has moved on since the button was drawn. */
export function roomForm(
  form: RoomForm,
  channel: string,
  { id, room, ui, wording }: Shown,
  now: number,
  optionId = 0,
): ModalView | undefined {
  const note = { form, channel, room: id, seen: room.seq };
  const picks = (options: Option[]): Pick[] =>
    options.map((option) => [option.id, wording(option.labelSeq)]);
  const all = picks(rankedOptions(room));
  switch (form) {
    case "add":
      return modal(ui("board.addLabel"), ui("board.add"), note, [
        field("text", ui("board.addLabel"), typed(limits.optionChars)),
      ]);
    case "stance": {
      if (all.length === 0) return undefined;
      const stances: Pick[] = [
        ["back", ui("board.back")],
        ["object", ui("board.object")],
        ["none", ui("slack.none")],
      ];
      return modal(ui("slack.where"), ui("board.saveReason"), note, [
        field("option", ui("goRound.which"), select(all)),
        field("stance", ui("slack.where"), select(stances)),
        field("text", ui("closing.reasons"), typed(limits.reasonChars), true),
      ]);
    }
    case "object": {
      const option = optionAt(room, optionId);
      if (!option) return undefined;
      return modal(ui("board.object"), ui("board.object"), { ...note, option: option.id }, [
        words(wording(option.labelSeq)),
        field("text", ui("board.reason"), typed(limits.reasonChars), true),
      ]);
    }
    case "propose": {
      if (all.length === 0) return undefined;
      const several = {
        type: "multi_static_select",
        options: optionsOf(all),
        max_selected_items: optionsToChoose(room),
      } as const;
      return modal(ui("board.propose"), ui("composer.send"), note, [
        field("options", ui(`board.rule.${room.setup.rule}`, { count: room.setup.topN }), several),
      ]);
    }
    case "ask": {
      const hats = hatsOnOffer(room, now).map((hat): Pick => [hat, ui(`goRound.hats.${hat}`)]);
      if (hats.length === 0) return undefined;
      return modal(ui("goRound.ask"), ui("goRound.ask"), note, [
        field("hat", ui("goRound.about"), select(hats)),
      ]);
    }
    case "answer": {
      const goRound = openGoRound(room);
      if (!goRound) return undefined;
      const about = picks(
        openOptions(room).filter((option) => goRound.options.includes(option.id)),
      );
      return modal(ui("goRound.answer"), ui("goRound.send"), { ...note, goRound: goRound.id }, [
        words(ui(`goRound.hats.${goRound.hat}`), ui("goRound.placeholder")),
        ...(about.length > 0 ? [field("option", ui("goRound.which"), select(about))] : []),
        field("text", ui("goRound.answer"), typed(limits.postChars), goRound.hat === "red"),
      ]);
    }
    case "controls": {
      const minutesLeft = (room.quietUntil - now) / 60_000;
      const pauseMinutes =
        controlChoices.pauseMinutes.find((minutes) => minutes >= minutesLeft) ?? 0;
      const controls = { ...room.controls, pauseMinutes };
      // Slack does not say who is typing, and folds long posts by its own rule.
      const idle = [
        "holdWhileTyping",
        "foldLong",
        ...(room.setup.usesModel ? [] : modelOnlyControls),
      ];
      const names = (Object.keys(controlChoices) as ControlName[]).filter(
        (name) => !idle.includes(name),
      );
      const choices = (name: ControlName): Pick[] =>
        controlChoices[name].map((value) => [value, ui(`controls.${name}.${value}`)]);
      return modal(ui("controls.open"), ui("controls.apply"), { ...note, controls }, [
        words(undefined, ui("controls.directHint")),
        ...names.map((name) =>
          field(name, ui(`controls.${name}.label`), select(choices(name), controls[name])),
        ),
        ...(room.setup.usesModel ? writtenControls : []).map((name) =>
          field(
            name,
            ui(`controls.written.${name}`),
            typed(limits.reasonChars, shownText(room, controls[name])),
            true,
          ),
        ),
      ]);
    }
  }
}
